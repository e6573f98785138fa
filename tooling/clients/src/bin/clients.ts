import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { isolated } from "../namespace.ts";
import { subjects } from "../subjects.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { packages: { type: "string" }, keep: { type: "boolean" } },
});
const unknown = positionals.find((word) => !subjects.some(({ name }) => name === word));
if (unknown) {
  console.error(`${unknown}: expected one of ${subjects.map(({ name }) => name).join(", ")}`);
  process.exit(2);
}
const chosen = subjects.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "nacre-clients-")));
const prefix = values.packages ?? join(scratch, "packages");
mkdirSync(prefix, { recursive: true });
// An install script could start a client, here where there is a network.
const install = ["install", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
execFileSync("npm", [...install, ...chosen.map((subject) => subject.package)], {
  stdio: ["ignore", "ignore", "inherit"],
});

const inner = fileURLToPath(new URL("one-trial.js", import.meta.url));
const modules = realpathSync(join(prefix, "node_modules"));
const failed = chosen.filter(({ name, package: spec }) => {
  mkdirSync(join(scratch, name));
  const [program, ...args] = isolated([process.execPath, inner, name, modules, join(scratch, name)]);
  const { status, error } = spawnSync(program!, args, { stdio: ["ignore", "inherit", "inherit"] });
  console.log(`${status === 0 ? "passed" : "FAILED"} ${spec}${error ? `: ${error.message}` : ""}`);
  return status !== 0;
});
if (failed.length > 0 || values.keep) console.log(`The logs are in ${scratch}`);
else rmSync(scratch, { recursive: true });
process.exitCode = failed.length > 0 ? 1 : 0;
