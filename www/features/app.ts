import { Driver } from "../input/driver.js";
import type { Ghost } from "../overlays/ghosts.js";
import type { Layer } from "../overlays/overlay.js";
import { createStores, type Stores } from "../state/stores.js";
import { Dialogs } from "../ui/dialogs.js";
import { Styles } from "../ui/styles.js";
import { Tabs } from "../ui/tabs.js";

/** The stores of one element, and the places where a feature can put something of its own. */
export interface App extends Stores {
  /** The full page, as opposed to a figure. */
  readonly isPlayground: boolean;
  readonly driver: Driver;
  readonly styles: Styles;
  readonly dialogs: Readonly<Dialogs>;
  readonly tabs: Readonly<Tabs>;
  /** Other paths, drawn beside the run's own. */
  readonly ghosts: Map<string, Ghost>;
  /** Drawn in each view, over the overlays. */
  readonly layers: Set<Layer>;
}

export function createApp(root: ShadowRoot, changed: () => void, isPlayground: () => boolean): App {
  const [stores, ghosts] = [createStores(changed), new Map<string, Ghost>()];
  const driver = new Driver(stores);
  stores.runs.opened.listen(() => ghosts.clear());
  return {
    ...stores,
    get isPlayground() {
      return isPlayground();
    },
    driver,
    styles: new Styles(root),
    dialogs: new Dialogs(stores, driver),
    tabs: new Tabs(changed),
    ghosts,
    layers: new Set(),
  };
}
