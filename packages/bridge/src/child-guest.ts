import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { Mailbox } from "./mailbox.ts";
import { decodeFrame, encodeFrame, frameBodySize, frameHeaderSize, type Guest } from "./protocol.ts";

const largestFrame = 128 * 2 ** 20;
const keptDiagnostics = 2000;

/**
 * Starts a program with an empty environment. It calls on its standard output, and nothing that it says is trusted.
 * A `sandboxed` one is killed as a group, since bubblewrap leaves a process behind if it is killed while it starts.
 */
export function spawnGuest([program = "", ...args]: readonly string[], { sandboxed = false } = {}): Guest {
  const child = spawn(program, args, { env: {}, cwd: "/", stdio: "pipe", detached: sandboxed });
  const mailbox = new Mailbox();
  const kill = (): void => {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    try {
      process.kill(sandboxed ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  };
  let diagnostics = "";
  child.stderr.on("data", (chunk: Buffer) => {
    if (diagnostics.length < keptDiagnostics) diagnostics += chunk.toString("utf8", 0, keptDiagnostics);
  });
  child.on("error", (error) => mailbox.fail(error));
  child.on("close", (status, signal) => {
    running.delete(kill);
    mailbox.fail(new Error(`the runtime ended unexpectedly (${signal ?? status})\n${diagnostics}`.trim()));
  });
  // A write fails only if the child has gone, which `close` reports.
  child.stdin.on("error", kill);
  watchForExit(kill);
  readCalls(child.stdout as Socket, mailbox);
  for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
  child.unref();
  let delivered: Promise<unknown> = Promise.resolve();
  return {
    // Otherwise the replies to one that called without reading would pile up in the host's memory.
    receive: () => delivered.then(() => mailbox.take()),
    send(reply) {
      for (const part of encodeFrame(reply)) delivered = new Promise((resolve) => child.stdin.write(part, resolve));
    },
    release: kill,
  };
}

function readCalls(socket: Socket, mailbox: Mailbox): void {
  let header: Buffer | undefined;
  const readAvailable = (): void => {
    for (;;) {
      const size = header ? frameBodySize(header) : frameHeaderSize;
      if (size === 0 || size > largestFrame) throw new RangeError("bad frame size");
      const part: Buffer | null = socket.read(size);
      if (!part || part.length < size) return;
      if (!header) {
        header = part;
        continue;
      }
      const { name, args, bytes } = decodeFrame(header, part);
      if (typeof name !== "string" || !Array.isArray(args)) throw new TypeError("bad call");
      mailbox.put({ name, args, bytes: bytes as Uint8Array | undefined });
      header = undefined;
    }
  };
  socket.on("readable", () => {
    try {
      readAvailable();
    } catch {
      mailbox.fail(new Error("the runtime sent a malformed message"));
      socket.destroy();
    }
  });
}

const running = new Set<() => void>();

function killAll(): void {
  for (const kill of running) kill();
}

/** A busy child would not notice that its pipes had closed. */
function watchForExit(kill: () => void): void {
  if (!process.listeners("exit").includes(killAll)) process.on("exit", killAll);
  running.add(kill);
}
