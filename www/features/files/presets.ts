// Only the addresses are bundled; a scenario is fetched when it is chosen.
const URLS = import.meta.glob<string>("../../../scenarios/*.json", { eager: true, import: "default", query: "?url" });

/** `name` is a file in scenarios/, without the extension. */
export const presetAddress = (name: string): string | undefined => URLS[`../../../scenarios/${name}.json`];
