// What only the full page has: its address, its drafts, drops and pastes, and the undo keys.
import { html, type TemplateResult } from "lit";
import { isLink, loadEngine } from "./engine.js";
import { openLink } from "./lab/files.js";
import { listenToIntake } from "./lab/intake.js";
import type { Lab } from "./lab/lab.js";
import { siteAddress } from "./share/address.js";
import { Drafts } from "./share/drafts.js";
import { glyph } from "./ui/glyphs.js";

const draftsOf = new WeakMap<Lab, Drafts>();

export function drafts(lab: Lab): Drafts {
  if (!draftsOf.has(lab)) draftsOf.set(lab, new Drafts(lab));
  return draftsOf.get(lab)!;
}

/** A fragment that is too short to be a link may still be the start of one. */
const isMeantAsLink = (hash: string): boolean => isLink(hash) || /^#v\d*$/.test(hash);

/** Opens what the address or the last visit asks for. Gives whether there was anything. */
export async function resume(lab: Lab): Promise<boolean> {
  const store = drafts(lab);
  await Promise.all([store.load(), loadEngine()]);
  if (isMeantAsLink(location.hash)) return openLink(lab, location.hash);
  const own = (history.state as { draft?: string } | null)?.draft;
  return own !== undefined && store.open(own, false);
}

/** On a new visit the tour plays, and the latest draft is one click away. */
export function offerDraft(lab: Lab): void {
  const [latest] = drafts(lab).all;
  if (latest) lab.toast = { text: `You have a draft: ${latest.name}.`, action: { label: "Open it", run: () => void drafts(lab).open(latest.id, true) } };
}

export function connect(lab: Lab, signal: AbortSignal): void {
  listenToIntake(lab, signal);
  drafts(lab).watch(signal);
  addEventListener("hashchange", () => {
    // Saving the run that is left changes the address.
    const { hash } = location;
    void loadEngine().then(() => isMeantAsLink(hash) && openLink(lab, hash)).then((opened) => opened && history.replaceState(null, "", hash));
  }, { signal });
  addEventListener("keydown", (event) => {
    const typing = event.composedPath().some((node) => node instanceof HTMLElement && (node.isContentEditable || node.matches("textarea, dialog, input:not([type=range], [type=checkbox])")));
    const key = (event.ctrlKey || event.metaKey) && !typing && !event.defaultPrevented ? event.key.toLowerCase() : "";
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) lab.redo();
    else lab.undo();
  }, { signal });
}

/** The buttons at the top right. */
export function headerTools(lab: Lab): TemplateResult {
  const share = (): void => void import("./share/share.js").then(({ openShare }) => openShare(lab), () => {
    lab.notice = "The Share dialog could not be fetched. Check the connection, then try again.";
    lab.changed();
  });
  return html`
    <a class="plain course" href=${siteAddress("course/")}>Course</a>
    <button class="plain primary share" @click=${share}>${glyph("link")}<span>Share</span></button>`;
}
