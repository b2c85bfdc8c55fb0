// The query makes the bundler emit a second copy of the bindings, which can hold a second instance.
declare module "*/sweeplab.js?spare" {
  const init: typeof import("../build/wasm/sweeplab.js").default;
  export const recoverScenario: typeof import("../build/wasm/sweeplab.js").recoverScenario;
  export default init;
}
