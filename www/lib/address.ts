// Where this copy of SweepLab is, and where links and snippets should point.

const configured = BUILD_BASE_URL ? new URL(BUILD_BASE_URL.replace(/\/?$/, "/")) : undefined;

/** The site's folder. Undefined when someone else's bundler has taken the element away from it. */
let site: URL | undefined;

/** Told the address of sweep-lab.js, which lies in the site's folder or in a versioned one below it. */
export function locateSite(script: string): void {
  if (!/^https?:.*\/sweep-lab\.js(\?|$)/.test(script)) return;
  site = new URL(script.includes(`/v${BUILD_VERSION}/sweep-lab.js`) ? ".." : ".", script);
}

export const hasSite = (): boolean => (site ?? configured) !== undefined;

/** A page of the site that this copy came from. */
export const siteAddress = (path: string): string => new URL(path, site ?? configured ?? location.href).href;

/** A page of the public site, or else of this one. */
export const publicAddress = (path = "."): string => new URL(path, configured ?? site ?? location.href).href;

/** Whether an address reaches only the machine that it is opened on. */
export function isLocal(address: string): boolean {
  const { hostname, protocol } = new URL(address);
  return protocol === "file:" || /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}
