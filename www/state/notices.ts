import { messageOf } from "../lib/errors.js";

/** What stops an element for good, or until it is started again. */
export interface Fault {
  title: string;
  detail: string;
  /** The simulation failed, so its run can only be saved. */
  crashed?: boolean;
}

/** News that is no refusal, with perhaps one thing to do about it. */
export interface Toast {
  text: string;
  action?: { label: string; run(): void };
  /** It goes by itself once this is false, since its action would then do something else. */
  holds?(): boolean;
}

const isTooHeavy = (error: unknown): boolean => error instanceof Error && error.name === "TooHeavy";

/** Whether an error leaves the simulation unable to go on, as opposed to refusing one request. */
const isCrash = (error: unknown): boolean => error instanceof WebAssembly.RuntimeError || isTooHeavy(error);

/** What the user is being told. */
export class Notices {
  /** Why something was not done. */
  refusal: string | undefined;
  fault: Fault | undefined;
  #toast: Toast | undefined;

  constructor(readonly changed: () => void) {}

  get toast(): Toast | undefined {
    return this.#toast?.holds?.() === false ? undefined : this.#toast;
  }

  /** With nothing, each of these takes its message down. */
  refuse(text: string | undefined): void {
    this.refusal = text;
    this.changed();
  }

  tell(toast: Toast | undefined): void {
    this.#toast = toast;
    this.changed();
  }

  stop(fault: Fault | undefined): void {
    this.fault = fault;
    this.changed();
  }

  crash(error: unknown): void {
    const detail = isTooHeavy(error)
      ? "One frame of this scenario takes seconds, which would hang the page. The sweeplab command can still run it."
      : `This is a bug in SweepLab (${messageOf(error)}). The scenario holds everything that you did, so saving it lets others reproduce it.`;
    this.stop({ title: "The simulation stopped", detail, crashed: true });
  }

  fail(error: unknown, context = ""): void {
    if (isCrash(error)) this.crash(error);
    else this.refuse(context + messageOf(error));
  }

  /** Runs an action, and tells of its failure after `context`. */
  guard(action: () => void, context = ""): void {
    try {
      action();
    } catch (error) {
      this.fail(error, context);
    }
    this.changed();
  }
}
