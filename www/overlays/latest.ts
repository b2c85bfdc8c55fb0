// Picks the few recent events that have room to be marked.

/** Seconds for which a mark stays up. */
export const LIFE = 1.2;
/** The most marks of each kind. A script may write hundreds in a tick. */
const MOST = 4;

/** The newest event of each name, for the few names last seen. */
export function latest<T extends { age: number }>(events: T[], nameOf: (each: T) => string | undefined): T[] {
  const named = new Map<string, T>();
  for (const each of events.toReversed()) {
    if (each.age >= LIFE || named.size === MOST) break;
    const name = nameOf(each);
    if (name !== undefined && !named.has(name)) named.set(name, each);
  }
  return [...named.values()];
}
