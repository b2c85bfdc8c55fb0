// Drafts in the browser's storage. docs/links.md describes the layout.
import { createStore, del, promisifyRequest, set, values } from "idb-keyval";
import type { Draft, DraftStorage, Snapshot } from "../state/drafts.js";

/** A closing page can't wait for the database, so its last state goes to localStorage, under this and its id. */
const LEFT_DRAFT = "sweeplab.draft.";
/** In sessionStorage: the open draft's id, and the open run if it is no draft. A reload has read the address before the page hears of it. */
const OPEN_DRAFT = "sweeplab.open";
const OPEN_RUN = "sweeplab.run";
/** Bytes. Web storage has room for little more, and encoding them would hold up the closing page. */
const MAX_LEFT = 3_000_000;

const list = createStore("sweeplab-drafts", "drafts");
/** A draft's record is under its id, and each of its parts under `[id, key]`. */
const contents = createStore("sweeplab-scenarios", "scenarios");

/** A snapshot without its parts' bytes. */
type Record = Omit<Snapshot, "parts"> & { keys: string[] };
/** What a closing page leaves: a record, and in base64 those of its parts that the database may lack. */
type Left = { record: Record; fresh: [key: string, bytes: string][] };

const partsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);
const recordOf = ({ parts, ...rest }: Snapshot): Record => ({ ...rest, keys: [...parts.keys()] });
const toBase64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const freshParts = ({ fresh }: Left): Snapshot["parts"] =>
  new Map(fresh.map(([key, text]) => [key, Uint8Array.from(atob(text), (each) => each.charCodeAt(0))]));

/** Writes only the parts that are missing, in one transaction, so that a draft is always whole. */
async function write(draft: Draft, record: Record | string, parts?: Snapshot["parts"]): Promise<void> {
  const needed = typeof record === "string" ? [] : record.keys;
  await contents("readwrite", (store) => {
    const request = store.getAllKeys(partsOf(draft.id));
    request.addEventListener("success", () => {
      const present = request.result.map((key) => (key as string[])[1]!);
      const missing = needed.filter((key) => !present.includes(key));
      if (missing.some((key) => !parts?.has(key))) return store.transaction.abort();
      for (const key of missing) store.put(parts!.get(key), [draft.id, key]);
      for (const key of present) if (!needed.includes(key)) store.delete([draft.id, key]);
      store.put(record, draft.id);
    });
    return promisifyRequest(store.transaction);
  });
  await set(draft.id, draft, list);
}

async function takeInLeftDrafts(): Promise<void> {
  const known = await values<Draft>(list);
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(LEFT_DRAFT))) {
    const left = JSON.parse(localStorage.getItem(key)!) as { draft: Draft } & (Left | { text: string });
    const isLater = left.draft.saved >= (known.find(({ id }) => id === left.draft.id)?.saved ?? 0);
    try {
      if (isLater)
        await ("text" in left ? write(left.draft, left.text) : write(left.draft, left.record, freshParts(left)));
      localStorage.removeItem(key);
    } catch {
      // The database is full, or another tab has replaced the parts that this builds on. It is tried again next time.
    }
  }
}

export class BrowserStorage implements DraftStorage {
  /** For each draft, the keys of the parts that are surely in the database. */
  readonly #written = new Map<string, string[]>();

  async list(): Promise<Draft[]> {
    await takeInLeftDrafts();
    return values<Draft>(list);
  }

  async read(id: string): Promise<Snapshot | string | undefined> {
    const [record, keys, parts] = await contents("readonly", (store) =>
      Promise.all([
        promisifyRequest<Record | string | undefined>(store.get(id)),
        promisifyRequest(store.getAllKeys(partsOf(id))),
        promisifyRequest<Uint8Array[]>(store.getAll(partsOf(id))),
      ]),
    );
    if (typeof record !== "object") return record;
    this.#written.set(id, record.keys);
    return { ...record, parts: new Map(parts.map((bytes, at) => [(keys[at] as string[])[1]!, bytes])) };
  }

  async write(draft: Draft, snapshot: Snapshot | string): Promise<void> {
    if (typeof snapshot === "string") return write(draft, snapshot);
    const record = recordOf(snapshot);
    this.#written.set(draft.id, this.#written.get(draft.id)?.filter((key) => record.keys.includes(key)) ?? []);
    await write(draft, record, snapshot.parts);
    this.#written.set(draft.id, record.keys);
  }

  async remove(id: string): Promise<void> {
    localStorage.removeItem(LEFT_DRAFT + id);
    await del(id, list);
    await Promise.all([del(id, contents), del(partsOf(id) as unknown as IDBValidKey, contents)]);
  }

  leave(draft: Draft | undefined, snapshot: Snapshot): void {
    sessionStorage.removeItem(OPEN_RUN);
    const written = (draft && this.#written.get(draft.id)) ?? [];
    // The run that the element names is read again, so only the way that it is looked at matters.
    const fresh = !draft && snapshot.origin.named ? [] : [...snapshot.parts].filter(([key]) => !written.includes(key));
    if (fresh.reduce((sum, [, bytes]) => sum + bytes.length, 0) > MAX_LEFT) throw new RangeError("It is too large.");
    const left: Left = { record: recordOf(snapshot), fresh: fresh.map(([key, bytes]) => [key, toBase64(bytes)]) };
    if (draft) localStorage.setItem(LEFT_DRAFT + draft.id, JSON.stringify({ draft, ...left }));
    else sessionStorage.setItem(OPEN_RUN, JSON.stringify(left));
  }

  /** The address then names the draft, and no longer the link that it may have begun as. */
  setOpen(id: string | undefined): void {
    if (id) history.replaceState({ draft: id }, "", location.pathname + location.search);
    else history.replaceState(null, "");
    try {
      if (id) sessionStorage.setItem(OPEN_DRAFT, id);
      else sessionStorage.removeItem(OPEN_DRAFT);
    } catch {
      // Storage is forbidden, and saving says so.
    }
  }

  takeOpen(): string | Snapshot | undefined {
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const [id, run] = [OPEN_DRAFT, OPEN_RUN].map((key) =>
      arrival?.type === "reload" ? sessionStorage.getItem(key) : null,
    );
    for (const key of [OPEN_DRAFT, OPEN_RUN]) sessionStorage.removeItem(key);
    if (id) this.setOpen(id);
    if (id || !run) return location.hash ? undefined : (history.state as { draft?: string } | null)?.draft;
    const left = JSON.parse(run) as Left;
    return { ...left.record, parts: freshParts(left) };
  }
}
