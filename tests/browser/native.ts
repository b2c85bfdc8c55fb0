import { spawnSync } from "node:child_process";

/** Runs the native command, which `cargo test` has built, and gives its output. */
export function sweeplab(args: string[], input = ""): string {
  const { status, stdout, stderr } = spawnSync(`${process.env.CARGO_TARGET_DIR ?? "target"}/debug/sweeplab`, args, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 || stderr) throw new Error(`sweeplab ${args[0]} ended with ${status}: ${stderr}`);
  return stdout;
}

export const linkTo = (scenario: object, address: string): string =>
  sweeplab(["link", "-", "--base-url", address], JSON.stringify(scenario)).trim();
