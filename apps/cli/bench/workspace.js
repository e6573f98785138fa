// Measures what staging costs, through the built program: node bench/workspace.js [edit] [growth] [large]
// Times are compared within one run. The server's memory is read from /proc.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const program = fileURLToPath(new URL("../dist/nacre.js", import.meta.url));
const top = mkdtempSync(join(tmpdir(), "nacre-bench-"));
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
const stage = (count) =>
  `for d in {1..${count / 100}}; do mkdir -p gen/$d; for f in {1..99}; do echo $d $f >gen/$d/$f; done; done`;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A server on a new project, whose person approves everything. */
async function serve(name, setUp = "") {
  const cwd = join(top, name);
  const env = { PATH: process.env.PATH, HOME: top };
  mkdirSync(cwd);
  writeFileSync(join(cwd, "a.txt"), "line 0\n");
  execFileSync("bash", ["-ec", setUp], { cwd });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [program, "mcp"],
    cwd,
    env,
    stderr: "ignore",
  });
  const client = new Client({ name: "bench", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { decision: "apply" } }));
  await client.connect(transport);
  async function call(tool, input = {}) {
    const { content, isError } = await client.callTool({ name: tool, arguments: input }, { timeout: 600_000 });
    if (isError) throw new Error(content[0].text);
  }
  function nacre(...args) {
    const { status, stderr } = spawnSync(process.execPath, [program, ...args], {
      cwd,
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (status !== 0) throw new Error(`${stderr}`);
  }
  const megabytes = () =>
    Math.round(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${transport.pid}/status`, "utf8"))[1] / 1024);
  return { call, bash: (command) => call("bash", { command }), nacre, megabytes, close: () => client.close() };
}

const benchmarks = {
  async edit() {
    const servers = [await serve("none"), await serve("many")];
    await servers[1].bash(stage(50_000));
    const times = [[], []];
    for (let round = 0; round < 400; round++) {
      for (const [index, { bash }] of servers.entries())
        times[index].push(await timed(() => bash(`sed -i 's/line .*/line ${round + 1}/' a.txt`)));
    }
    const [none, many] = times.map(median);
    console.log(
      `a one-line edit, answered and saved: ${none.toFixed(1)} ms with nothing else staged, ${many.toFixed(1)} ms with 50,000 changes (${(many / none).toFixed(2)}×)`,
    );
    for (const { close } of servers) await close();
  },

  async growth() {
    const rows = [];
    for (const count of [5000, 50_000]) {
      const { bash, nacre, close } = await serve(`growth-${count}`);
      rows.push({
        stage: await timed(() => bash(stage(count))),
        diff: await timed(() => nacre("diff")),
        apply: await timed(() => nacre("apply")),
      });
      await close();
    }
    for (const step of Object.keys(rows[0])) {
      const [few, many] = rows.map((row) => row[step]);
      console.log(
        `${step}: ${few.toFixed(0)} ms for 5,000 changes, ${many.toFixed(0)} ms for 50,000 (${(many / few).toFixed(1)}×)`,
      );
    }
  },

  async large() {
    for (const [name, script] of [
      ["move", "mv large moved"],
      ["delete", "rm large"],
    ]) {
      const { bash, call, nacre, megabytes, close } = await serve(name, "head -c 1G /dev/urandom >large");
      const steps = [() => bash(script), () => call("changes"), () => nacre("diff"), () => call("apply")];
      const seconds = [];
      for (const step of steps) seconds.push(((await timed(step)) / 1000).toFixed(1));
      console.log(
        `to ${name} 1 GB, review it, print its patch and apply it: ${seconds.join(", ")} s; ${megabytes()} MB at most`,
      );
      await close();
      rmSync(join(top, name), { recursive: true });
    }
  },
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks))
    await benchmarks[name]();
} finally {
  rmSync(top, { recursive: true, force: true });
}
