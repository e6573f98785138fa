import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const program = fileURLToPath(new URL("../dist/nacre.js", import.meta.url));

let findings: { name: string; support: string }[] | undefined;

/** Whether to skip a test that needs what `nacre doctor` calls by this name. CI skips nothing. */
export function lacks(wanted: "sandbox" | "overlay"): boolean {
  if (process.env.CI) return false;
  findings ??= JSON.parse(
    spawnSync(process.execPath, [program, "doctor", "--json"], { encoding: "utf8" }).stdout,
  ).findings;
  return !findings!.some(({ name, support }) => name === wanted && support === "yes");
}
