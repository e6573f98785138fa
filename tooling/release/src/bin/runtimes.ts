import { fileURLToPath } from "node:url";
import { type Check, runChecks } from "../checklist.ts";
import { execute } from "../execute.ts";
import { programs, workerdDate } from "../runtimes/programs.ts";
import { runInWorkerd } from "../runtimes/workerd.ts";

const main = fileURLToPath(new URL("../runtimes/guest/main.js", import.meta.url));
const env = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1", NO_COLOR: "1" };

/** These runtimes load the built packages as they are, with no bundler. */
function unbundled(install: () => Promise<string>, ...flags: string[]): Check {
  return async () => {
    const program = await install();
    const [version] = /\d+\.\d+\.\d+/.exec(await execute([program, "--version"], { env })) ?? [];
    return `${countIn(await execute([program, ...flags, main], { env }))} on ${version}`;
  };
}

function inWorkerd(date: string): Check {
  return async () => `${countIn(await runInWorkerd(date))} with the compatibility date ${date}`;
}

/** A runtime whose event loop runs dry may end with status 0 half-way. */
function countIn(output: string): string {
  const count = /^(\d+) of \1 cases pass$/m.exec(output);
  if (!count) throw new Error(`the suite did not finish\n${output}`);
  return count[0];
}

await runChecks(
  {
    "node-oldest": unbundled(programs.oldestNode),
    node: unbundled(programs.currentNode),
    bun: unbundled(programs.bun, "--no-install"),
    deno: unbundled(programs.deno, "run", "--no-config", "--no-lock", "--node-modules-dir=manual", "--allow-read"),
    workerd: inWorkerd(workerdDate),
    // From before workers had `MessageChannel` or any of Node's globals.
    "workerd-oldest": inWorkerd("2024-09-23"),
  },
  process.argv.slice(2),
);
