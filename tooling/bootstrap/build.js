// Usage: build.js [--quiet] [TURBO'S OPTIONS…]. With --quiet, nothing is printed unless the build fails.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";

const quiet = process.argv[2] === "--quiet";
const turbo = [createRequire(import.meta.url).resolve("turbo"), "run", "build", "--output-logs=errors-only"];
const { status, stdout, stderr } = spawnSync(process.execPath, [...turbo, ...process.argv.slice(quiet ? 3 : 2)], {
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
  stdio: quiet ? "pipe" : "inherit",
});
if (quiet && status !== 0) console.error(`${stdout}${stderr}`);
process.exitCode = status ?? 1;
