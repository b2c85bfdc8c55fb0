/** A run as it was before a change. Its scenario is enough to make it again. */
export interface Revision {
  /** What the change was, such as "Move box". */
  label: string;
  source: string;
  tick: number;
}

const MAX_REVISIONS = 100;
/** Characters of scenario kept in all. A large level leaves room for few steps, and always for one. */
const MAX_TEXT = 200_000_000;

export class UndoStack {
  readonly past: Revision[] = [];
  readonly future: Revision[] = [];

  push(revision: Revision): void {
    const { past } = this;
    past.push(revision);
    this.future.length = 0;
    const size = (): number => past.reduce((sum, { source }) => sum + source.length, 0);
    while (past.length > MAX_REVISIONS || (past.length > 1 && size() > MAX_TEXT)) past.shift();
  }
}
