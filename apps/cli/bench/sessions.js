// Measures one `nacre mcp --http --store` under many sessions: node bench/sessions.js [STORE [SESSIONS]]
// The store is $NACRE_TEST_POSTGRES by default, or else a new directory. It reads the server's memory and time from /proc.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const directory = mkdtempSync(join(tmpdir(), "nacre-bench-"));
const [store = process.env.NACRE_TEST_POSTGRES ?? directory, count = "1000"] = process.argv.slice(2);
const concurrency = 16;
const rounds = 3;
const token = crypto.randomUUID();

async function inParallel(items, work) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: concurrency }, worker));
}

async function callOnce(client, round) {
  const command = "echo $RANDOM$RANDOM >>log; wc -l <log";
  const { content } = await client.callTool({ name: "bash", arguments: { command } });
  if (content[0].text !== `${round}\n`) throw new Error(`call ${round} gave ${content[0].text}`);
}

async function measure(kept) {
  const program = fileURLToPath(new URL("../dist/nacre.js", import.meta.url));
  const args = [program, "mcp", "--http", "--port", "0", "--store", store, "--max-sessions", kept];
  const server = spawn(process.execPath, args, { cwd: directory, env: { ...process.env, NACRE_MCP_TOKEN: token } });
  const megabytes = (field) =>
    Math.round(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024);
  // The 14th and 15th fields count user and system time, in hundredths of a second.
  const cpuMs = () => {
    const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ");
    return 10 * (Number(fields[13]) + Number(fields[14]));
  };
  const clients = Array.from({ length: Number(count) }, () => new Client({ name: "bench", version: "1" }));
  try {
    const [line] = await once(createInterface(server.stderr), "line");
    const url = /^nacre: serving (\S+)/.exec(line)?.[1];
    if (!url) throw new Error(line);
    const atStart = megabytes("VmRSS");
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await inParallel(clients, (client) =>
      client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit })),
    );
    const [start, cpuAtStart] = [performance.now(), cpuMs()];
    for (let round = 1; round <= rounds; round++) await inParallel(clients, (client) => callOnce(client, round));
    const rate = Math.round((1000 * rounds * clients.length) / (performance.now() - start));
    const cost = ((cpuMs() - cpuAtStart) / (rounds * clients.length)).toFixed(1);
    console.log(
      `${count} sessions, ${kept} in memory: ${rate} calls/s, ${cost} ms of CPU each; ${atStart} MB at the start, ${megabytes("VmHWM")} MB at most`,
    );
    await inParallel(clients, (client) => client.transport.terminateSession());
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    server.kill();
  }
}

try {
  for (const kept of [count, "32"]) await measure(kept);
} finally {
  rmSync(directory, { recursive: true, force: true });
}
