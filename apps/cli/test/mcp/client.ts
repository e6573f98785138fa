import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { program } from "../machine.ts";

export const token = "a-token-for-the-tests";

export const accept = (decision, pattern?) => ({
  action: "accept",
  content: { decision, ...(pattern && { pattern }) },
});

/** A project on the disk, and the built program in it. All is removed when the test ends. */
export function project(files = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "nacre-mcp-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const root = join(top, "my project");
  const env = {
    PATH: process.env.PATH,
    HOME: top,
    DOCKER_HOST: `unix://${top}/none.sock`,
    NACRE_MCP_TOKEN: token,
    NACRE_BWRAP: process.env.NACRE_BWRAP,
  };
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const [path, text] of Object.entries({ "a.txt": "one\n", ...files })) write(path, text);
  return {
    root,
    write,
    read: (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined),
    nacre: (...args) =>
      spawnSync(process.execPath, [program, ...args], { cwd: root, env, input: "", encoding: "utf8" }),
    /** Runs it in a terminal, where `answer` waits for some output and then types a line. */
    terminal(args) {
      const child = spawn("script", ["-qec", `'${process.execPath}' '${program}' ${args}`, "/dev/null"], {
        cwd: root,
        env,
      });
      onTestFinished(() => void child.kill("SIGKILL"));
      let unread = "";
      child.stdout.on("data", (data) => (unread += data));
      return {
        async answer(pattern, line?) {
          await expect.poll(() => unread, { timeout: 20_000, interval: 10 }).toMatch(pattern);
          unread = "";
          if (line !== undefined) child.stdin.write(`${line}\r`);
        },
      };
    },
    stdio(flags = [], { cwd = root, variables = {}, ...options } = {}) {
      const args = [program, "mcp", "--wait", "0", ...flags];
      return connect(
        new StdioClientTransport({
          command: process.execPath,
          args,
          cwd,
          env: { ...env, ...variables },
          stderr: "ignore",
        }),
        options,
      );
    },
    async http(flags = []) {
      const child = spawn(process.execPath, [program, "mcp", "--http", "--port", "0", "--wait", "0", ...flags], {
        cwd: root,
        env,
      });
      const exited = once(child, "exit");
      const kill = (signal = "SIGKILL") => child.kill(signal) && exited;
      onTestFinished(() => kill());
      const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
      const nextLine = async () => (await lines.next()).value;
      const first = await nextLine();
      const url = /^nacre: serving (\S+)$/.exec(first)?.[1];
      if (!url) throw new Error(first);
      return { url, kill, nextLine };
    },
  };
}

export function overHttp(url, { fetch, ...options } = {}) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit, fetch }), options);
}

/** Its person gives the `replies` in order, and `questions` has what they were shown. */
async function connect(transport, { elicits = true, mode = "legacy", name = "test", version, roots }) {
  const capabilities = { ...(elicits && { elicitation: {} }), ...(roots && { roots: {} }) };
  const versions = { versionNegotiation: { mode }, ...(version && { supportedProtocolVersions: [version] }) };
  const client = new Client({ name, version: "1" }, { capabilities, ...versions });
  if (roots) client.setRequestHandler("roots/list", () => ({ roots: roots.map((uri) => ({ uri })) }));
  const [replies, questions] = [[], []];
  if (elicits) {
    client.setRequestHandler("elicitation/create", ({ params }) => {
      questions.push(params.message);
      const reply = replies.shift() ?? { action: "cancel" };
      return typeof reply === "function" ? reply(params) : reply;
    });
  }
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = async (name, input = {}, options = undefined) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, options);
    return `${isError ? "FAILED " : ""}${content[0].text}`;
  };
  const resource = async (uri) => JSON.parse((await client.readResource({ uri })).contents[0].text);
  const bash = (command, options?) => call("bash", { command }, options);
  return { client, transport, replies, questions, call, bash, resource };
}
