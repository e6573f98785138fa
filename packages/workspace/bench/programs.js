// What the live sandbox adds to real programs, in a project of 50,000 files. Each figure is a median.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { openWorkspace } from "../dist/index.js";

const path = `${dirname(process.execPath)}:/usr/bin:/bin`;
const open = (root) => openWorkspace({ root, session: `${root}.session`, programs: { allow: ["*"], path } });
const median = (times) => times.toSorted((left, right) => left - right)[times.length >> 1];

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function run(workspace, script) {
  const { exitCode, stderr } = await workspace.shell.run(script);
  if (exitCode !== 0) throw new Error(`${script}: ${stderr}`);
}

function write(root, files) {
  for (const [name, text] of files) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** 2,500 directories, a suite of 20 test files, and 40 packages of 50 files to install. */
function makeProject(top, bash) {
  const root = join(top, "project");
  const tarballs = numbered(40, (index) => [`p${index}`, `file:vendor/p${index}.tgz`]);
  const suite = (index) => `require("node:test")("${index}", () => {
    for (let file = 0; file < 500; file++) require("../src/d" + (file % 50) + "/e${index}/f" + (file % 20) + ".js") })`;
  write(root, [
    ...numbered(50_000, (index) => [
      `src/d${index % 50}/e${Math.floor(index / 50) % 50}/f${Math.floor(index / 2500)}.js`,
      `exports.n = ${index}\n`,
    ]),
    ...numbered(20, (index) => [`test/${index}.test.js`, suite(index)]),
    ["package.json", JSON.stringify({ dependencies: Object.fromEntries(tarballs) })],
    [".npmrc", "audit=false\nfund=false\nupdate-notifier=false\noffline=true\n"],
    [".env", "SECRET=1\n"],
    ["vendor/.keep", ""],
  ]);
  for (const [name] of tarballs) {
    write(join(top, "package"), [
      ["package.json", JSON.stringify({ name, version: "1.0.0" })],
      ...numbered(50, (index) => [`lib/${index}.js`, `// ${name} ${index}\n`.repeat(200)]),
    ]);
    bash(`tar czf project/vendor/${name}.tgz package`, top);
  }
  bash("git init -q", root);
  return root;
}

/** The two take turns, so that a busy machine slows them alike. */
async function compare(rounds, native, sandboxed) {
  const times = [[], []];
  for (let round = 0; round < rounds; round++)
    for (const [index, work] of [native, sandboxed].entries()) times[index].push(await work());
  return times.map(median);
}

function report(measure, result, unit, goal) {
  console.log(`${measure}: ${result.toFixed(2)}${unit} (goal: at most ${goal}${unit})`);
  if (result > goal) process.exitCode = 1;
}

async function firstProgram(root) {
  const workspace = await open(root);
  await run(workspace, ":");
  console.log(await timed(() => run(workspace, "dash -c :")));
  await workspace.close();
}

async function main(top) {
  // Programs get these certificates too, and they slow every start of Node.
  const env = { PATH: path, HOME: top, NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
  const bash = (script, cwd) => execFileSync("bash", ["-ec", script], { cwd, env, stdio: "ignore" });
  const root = makeProject(top, bash);
  const firsts = numbered(5, () => Number(execFileSync(process.execPath, [fileURLToPath(import.meta.url), root])));
  report("The first program, in a new process", median(firsts), " ms", 300);

  const twin = join(top, "twin");
  bash("cp -a project twin", top);
  const workspace = await open(root);
  const both = (rounds, script, reset = ":") =>
    compare(
      rounds,
      () => bash(reset, twin) ?? timed(() => bash(script, twin)),
      () => run(workspace, reset).then(() => timed(() => run(workspace, script))),
    );
  const [bare, live] = await both(7, "for i in {1..100}; do dash -c :; done");
  report("Each later program adds", (live - bare) / 100, " ms", 5);
  for (const [measure, script, reset] of [
    ["A test suite, against its native time", "node --test test/ > /dev/null"],
    ["npm install, against its native time", "npm install -s", "rm -rf node_modules package-lock.json"],
  ]) {
    const [native, sandboxed] = await both(5, script, reset);
    report(`${measure} of ${native.toFixed(0)} ms`, sandboxed / native, "×", 1.15);
  }
  await workspace.close();
}

if (process.argv[2]) await firstProgram(process.argv[2]);
else {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "nacre-bench-")));
  await main(top).finally(() => rmSync(top, { recursive: true, force: true }));
}
