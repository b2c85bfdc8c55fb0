// Set in vite.config.ts.
/** The public address, from SWEEPLAB_BASE_URL. Empty if there is none. */
declare const BUILD_BASE_URL: string;
declare const BUILD_VERSION: string;
/** This is the one-file build that an exported page holds, which can fetch nothing. */
declare const BUILD_STANDALONE: boolean;
