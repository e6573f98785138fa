import { type CallArguments, type CallTable, WithBytes } from "@x/bridge";
import { awaited, concatBytes, type Data, done, type Process, SystemError, type Task, toBytes } from "@x/kernel";
import { copyBody, exchange } from "@x/net";
import { commandLineOfTool } from "@x/utility";
import type { JsOptions } from "./commands.ts";

/** What a script may ask for besides files and commands. */
export function hostCalls(process: Process, invokeTool: JsOptions["invokeTool"]): CallTable {
  return {
    fetch: (args) => asSystemCall(fetchWhole(process, args)),
    ...(invokeTool && { tool: (args) => asSystemCall(callTool(process, invokeTool, args)) }),
  };
}

/** Hands a failure to the script. A limit or a signal is no `Error`, and passes through. */
function* asSystemCall<T>(task: Task<T>): Task<T> {
  try {
    return yield* task;
  } catch (error) {
    throw error instanceof Error ? new SystemError("EIO", error.message) : error;
  }
}

/** Arguments and results travel as JSON text, so that the script and the tool never share an object. */
function* callTool(process: Process, invoke: NonNullable<JsOptions["invokeTool"]>, args: CallArguments): Task<unknown> {
  const path = args.text(0);
  yield* process.authorize({ kind: "command", argv: commandLineOfTool(path), origin: "program" });
  const input: unknown = args.has(1) ? JSON.parse(args.text(1)) : undefined;
  return JSON.stringify(yield* awaited(invoke(path, input, { signal: process.abortSignal })), forScript);
}

/** The script's own JSON would round a 64-bit integer, so it gets the digits, which a tool takes back as they are. */
function forScript(_key: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return Array.from(value);
  return typeof value === "bigint" ? `${value}` : value;
}

/** `fetch(url, method, headers, follow, hasBody)` */
function* fetchWhole(process: Process, args: CallArguments): Task<WithBytes> {
  const body = args.flag(4) ? args.bytes : undefined;
  const first = { url: new URL(args.text(0)), method: args.text(1), headers: args.pairs(2), body };
  const { request, response, redirects } = yield* exchange(process, first, {
    maxRedirects: args.flag(3) ? 20 : undefined,
  });
  const chunks: Uint8Array[] = [];
  let held = 0;
  function write(chunk: Data): Task<void> {
    process.hold(chunk.length);
    held += chunk.length;
    chunks.push(toBytes(chunk));
    return done;
  }
  try {
    yield* copyBody(process, response, { write });
  } finally {
    process.hold(-held);
  }
  const { status, statusText, headers } = response;
  const head = { url: request.url.href, status, statusText, headers: [...headers], redirected: redirects > 0 };
  return new WithBytes(head, concatBytes(chunks));
}
