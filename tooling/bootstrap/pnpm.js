import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));

/** Runs the pinned pnpm, and exits if it fails. It leaves stdin and stdout to whatever runs next. */
export function pnpm(args, env = process.env) {
  const options = { env, stdio: ["ignore", 2, 2], shell: process.platform === "win32" };
  const { status } = spawnSync("npx", ["-y", packageManager, ...args], options);
  if (status !== 0) process.exit(status ?? 1);
}
