import { spawnSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { inRepository } from "../repository.ts";

/** A way for an agent's harness to run scripts in a directory. */
export interface Front {
  /** Gives standard output and error. */
  run(script: string): Promise<string>;
  close?(): Promise<void>;
}

export interface Place {
  readonly cwd: string;
  /** An empty directory, so that nobody's settings or saved work have a part. */
  readonly home: string;
  /** For Node, and for nacre. */
  readonly nodeFlags: readonly string[];
  readonly flags: readonly string[];
}

const program = inRepository("apps/cli/dist/nacre.js");

function environment({ home }: Place): Record<string, string> {
  const { BENCH_PATH = "/usr/bin:/bin", NACRE_BWRAP } = process.env;
  return { PATH: BENCH_PATH, LC_ALL: "C.UTF-8", TZ: "UTC", HOME: home, ...(NACRE_BWRAP && { NACRE_BWRAP }) };
}

function spawning(place: Place, command: string, args: readonly string[]): Front {
  return {
    async run(script) {
      const { stdout, stderr, error } = spawnSync(command, [...args, "-c", script], {
        cwd: place.cwd,
        env: environment(place),
        encoding: "utf8",
        maxBuffer: 2 ** 28,
        stdio: ["ignore", "pipe", "pipe"],
      });
      if (error) throw error;
      return stdout + stderr;
    },
  };
}

export function spawnedBash(place: Place): Front {
  return spawning(place, "bash", ["--norc"]);
}

/** A program for Node that does nothing but spawn bash, and so pays for Node's start as `nacre -c` does. */
export function nodeSpawningBash(place: Place): Front {
  const source = `child_process.spawnSync("bash", ["--norc", ...process.argv.slice(1)], { stdio: "inherit" })`;
  return spawning(place, process.execPath, ["--eval", source, "--"]);
}

export function spawnedNacre(place: Place): Front {
  return spawning(place, process.execPath, [...place.nodeFlags, program, ...place.flags]);
}

export async function mcpServer(place: Place): Promise<Front> {
  const client = new Client({ name: "bench", version: "1.0.0" });
  const args = [...place.nodeFlags, program, "mcp", ...place.flags];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: place.cwd,
      env: environment(place),
      stderr: "ignore",
    }),
  );
  return {
    async run(command) {
      const { content } = await client.callTool({ name: "bash", arguments: { command } }, { timeout: 200_000 });
      return content.map((part) => (part.type === "text" ? part.text : "")).join("");
    },
    close: () => client.close(),
  };
}
