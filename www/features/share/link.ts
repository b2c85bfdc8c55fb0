import { publicAddress } from "../../lib/address.js";
import { messageOf } from "../../lib/errors.js";
import { capitalised } from "../../lib/text.js";
import { presentationOf } from "../../state/presentation.js";
import type { Run } from "../../state/run.js";
import type { Stores } from "../../state/stores.js";

/** The run's link, or why there is none. */
export function linkOf(
  stores: Stores,
  run: Run,
): { link: string; refusal?: undefined } | { link?: undefined; refusal: string } {
  try {
    return { link: run.link(presentationOf(stores, run), publicAddress()) };
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { refusal: capitalised(messageOf(error)) };
  }
}
