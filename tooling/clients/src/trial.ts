import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Script, serveModel } from "./model.ts";
import { countStrays, requireOnlyLoopback } from "./namespace.ts";
import type { Subject } from "./subject.ts";

const program = fileURLToPath(new URL("../../../apps/cli/dist/nacre.js", import.meta.url));
const timeoutMs = 300_000;

const [broken, mended] = ["a - b", "a + b"];
const projectFiles = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node test.js" } }),
  "sum.js": `export const sum = (a, b) => ${broken};\n`,
  "test.js": `import { sum } from "./sum.js";\nconsole.log("the sum is", sum(2, 3));\nprocess.exit(sum(2, 3) === 5 ? 0 : 1);\n`,
};

interface Surroundings {
  readonly cwd: string;
  readonly env: Record<string, string | undefined>;
}

/** Has one client mend a bug in a new project under `top`, and throws if anything is amiss. */
export async function holdTrial(subject: Subject, modules: string, top: string): Promise<void> {
  requireOnlyLoopback();
  const [cwd, home, bin] = ["project", "home", "bin"].map((name) => join(top, name)) as [string, string, string];
  const isOnDisk = (text: string): boolean => readFileSync(join(cwd, "sum.js"), "utf8").includes(text);
  const model = await serveModel(subject, scriptFor(subject, isOnDisk), join(top, "requests.log"));
  const start = subject.start({ modules, project: cwd, url: model.url, prompt: "Make the test pass." });
  writeFiles(cwd, projectFiles);
  writeFiles(home, { ...start.files, ".npmrc": `registry=${model.url}\nupdate-notifier=false\n` });
  writeFiles(bin, { nacre: `#!/bin/sh\nexec '${process.execPath}' '${program}' "$@"\n` }, 0o755);
  const PATH = [bin, dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const person = { cwd, env: { PATH, HOME: home, NACRE_BWRAP: process.env.NACRE_BWRAP } };
  const run = (script: string): string => execFileSync("sh", ["-ec", script], { ...person, encoding: "utf8" });

  run("git init -q; git add .; git -c user.name=Trial -c user.email=trial@example.com commit -qm start");
  writeFileSync(join(top, "init.log"), run(`nacre init ${subject.name} --yes`));
  keepReviewOpen(person, join(top, "review.log"));
  const log = openSync(join(top, "client.log"), "w");
  const env = { PATH, HOME: home, PWD: cwd, ...start.env };
  const client = spawn(start.argv[0]!, start.argv.slice(1), {
    cwd,
    env,
    stdio: ["ignore", log, log],
    timeout: timeoutMs,
  });
  const [status] = await once(client, "exit");

  assert.equal(countStrays(), 0, "something has aimed at another host");
  model.requireFinished();
  assert.equal(status, 0, "the client has failed");
  assert.match(readFileSync(join(top, "review.log"), "utf8"), /touch done/, "the person's rule raised no question");
  assert.match(run("npm test"), /the sum is 5/);
  if (subject.writes === "staged") return;
  run("nacre undo --since 1 2>&1");
  assert.ok(isOnDisk(broken), "undo has left the edit");
}

function scriptFor({ ownTools, writes }: Subject, isOnDisk: (text: string) => boolean): Script {
  return function* ({ tools }) {
    assert.deepEqual(
      tools.filter((name) => ownTools.includes(name)),
      [],
      "the client still offers tools of its own",
    );
    assert.match(tools.join(" "), /nacre_+bash\b/, "the model is not shown nacre's shell");
    const test = { tool: "bash", input: { command: "npm test", description: "Run the test" } };
    assert.match((yield test).result, /the sum is -1/);
    assert.match((yield { tool: "glob", input: { pattern: "*.js" } }).result, /sum\.js/);
    assert.match((yield { tool: "grep", input: { pattern: "const sum" } }).result, /sum\.js/);
    assert.match((yield { tool: "read_file", input: { path: "sum.js" } }).result, /a - b/);
    yield { tool: "edit_file", input: { path: "sum.js", old_string: broken, new_string: mended } };
    assert.match((yield test).result, /the sum is 5/);
    assert.match((yield { tool: "bash", input: { command: "touch done && echo $((6 * 7))" } }).result, /42/);
    const long = (yield { tool: "bash", input: { command: "seq 200000" } }).result;
    assert.match(long, /nacre-output.*200000/);
    assert.doesNotMatch(long, /truncated/i, "the client has cut the output again");
    assert.ok(isOnDisk(writes === "staged" ? broken : mended), `the edit should have been ${writes}`);
    if (writes === "staged") assert.match((yield { tool: "apply", input: {} }).result, /applied 2 changes/);
  };
}

/** The person, who says yes to everything in a terminal of their own. */
function keepReviewOpen(surroundings: Surroundings, log: string): void {
  const terminal = spawn("script", ["-qec", "nacre review --watch", "/dev/null"], surroundings);
  terminal.stdout.setEncoding("utf8").on("data", (text: string) => {
    appendFileSync(log, text);
    const key = /\[(y)\]es|\[(a)\]pply all/.exec(text)?.slice(1).join("");
    if (key) terminal.stdin.write(`${key}\r`);
  });
}

function writeFiles(directory: string, files: Readonly<Record<string, string>>, mode?: number): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text, { mode });
  }
}
