export interface TabRequest {
  title: string;
  /** What the tab should show first, such as a setting. */
  subject?: string | undefined;
}

/** Lets any part of the page send the side panel to a tab. */
export class Tabs {
  wanted: TabRequest | undefined;

  constructor(readonly changed: () => void) {}

  open(title: string, subject?: string): void {
    this.wanted = { title, subject };
    this.changed();
  }

  /** Gives the request once. */
  take(): TabRequest | undefined {
    const { wanted } = this;
    this.wanted = undefined;
    return wanted;
  }
}
