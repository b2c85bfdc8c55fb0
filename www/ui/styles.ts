/** Every element shares one sheet for each text. */
const sheets = new Map<string, CSSStyleSheet>();

/** The style sheets of one element. Parts that are fetched on demand bring their own. */
export class Styles {
  constructor(readonly root: ShadowRoot) {}

  add(...texts: string[]): void {
    for (const css of texts) {
      if (!sheets.has(css)) sheets.set(css, new CSSStyleSheet()).get(css)!.replaceSync(css);
      const [sheet, adopted] = [sheets.get(css)!, this.root.adoptedStyleSheets];
      if (!adopted.includes(sheet)) this.root.adoptedStyleSheets = [...adopted, sheet];
    }
  }
}
