import { attempt, awaited, noBytes, type Process, Stop, SystemError, type Task, toTask, turn } from "@x/kernel";
import { CallArguments } from "./call-arguments.ts";
import type { Guest, GuestCall, GuestReply } from "./protocol.ts";
import { type CallTable, systemCalls, WithBytes } from "./system-calls.ts";

export interface GuestService {
  /** The reply to `start`. */
  readonly job: unknown;
  /** The most memory that the guest may report. */
  readonly memoryBytes: number;
  /** What this kind of guest may ask besides the system calls. */
  readonly calls?: CallTable;
}

/** What a thread and an empty interpreter are taken to cost, so that a script cannot start thousands. */
const baseMemory = 16 * 2 ** 20;

/** Answers a guest's calls until it exits, and returns its status. The guest ends when the process does. */
export function* serveGuest(process: Process, start: () => Guest, service: GuestService): Task<number> {
  process.hold(baseMemory);
  const guest = start();
  let exited = false;
  process.abortSignal.addEventListener("abort", () => guest.release(exited));
  const calls: CallTable = {
    ...systemCalls(process),
    ...memoryCalls(process, service.memoryBytes),
    ...backgroundCalls(process, (call) => answer(calls, call)),
    start: () => service.job,
    ...service.calls,
  };
  for (;;) {
    const call = yield* awaited(guest.receive().catch((error: Error) => error));
    if (call instanceof Error) return yield* complain(process, call.message, 1);
    if (call.name === "exit") {
      exited = true;
      const args = new CallArguments(call);
      const status = args.integer(0, Number.MIN_SAFE_INTEGER) & 255;
      return args.has(1) ? yield* complain(process, args.text(1), status) : status;
    }
    if (process.budget.tick(100)) yield turn;
    guest.send(yield* answer(calls, call));
  }
}

function* complain(process: Process, message: string, status: number): Task<number> {
  yield* process.stderr.write(`${process.name}: ${message}\n`);
  return status;
}

function* answer(calls: CallTable, call: GuestCall): Task<GuestReply> {
  const result = yield* attempt(perform(calls, call));
  if (result instanceof SystemError) return { error: { code: result.code, message: result.message } };
  if (result instanceof WithBytes) return { value: result.value, bytes: result.bytes };
  return result instanceof Uint8Array ? { bytes: result } : { value: result };
}

function* perform(calls: CallTable, call: GuestCall): Task<unknown> {
  const handler = Object.hasOwn(calls, call.name) ? calls[call.name] : undefined;
  if (!handler) throw new SystemError("ENOTSUP");
  return yield* toTask(handler(new CallArguments(call)));
}

function memoryCalls(process: Process, memoryBytes: number): CallTable {
  let held = baseMemory;
  const exhausted = (): never => {
    const message = `${process.name} stopped at its memoryBytes (${memoryBytes}); hold less at once, or raise it`;
    throw process.budget.stop(new Stop(125, message, "maxMemoryBytes"));
  };
  return {
    exhausted,
    useMemory(args) {
      const size = args.integer(0);
      if (size > memoryBytes) exhausted();
      if (size > held) process.hold(size - held);
      held = Math.max(held, size);
    },
  };
}

/** `begin(name, args)` starts a call and gives a ticket; `wait(ms)` gives a ticket that is done, and `collect` its reply. */
function backgroundCalls(process: Process, reply: (call: GuestCall) => Task<GuestReply>): CallTable {
  const finished = new Map<number, GuestReply>();
  let tickets = 0;
  let running = 0;
  function* replyAndHold(call: GuestCall): Task<GuestReply> {
    const result = yield* reply(call);
    process.hold(result.bytes?.length ?? 0);
    return result;
  }
  function* firstFinished(): Task<number> {
    for (;;) {
      for (const ticket of finished.keys()) return ticket;
      yield process.events;
    }
  }
  return {
    begin({ values: [name, args], bytes }) {
      if (typeof name !== "string" || !Array.isArray(args)) throw new SystemError("EINVAL");
      process.budget.require("maxDescriptors", running + 1);
      running++;
      const ticket = tickets++;
      const finish = (result: GuestReply): void => {
        finished.set(ticket, result);
        process.events.notify();
      };
      const fail = (error: unknown): void => {
        if (error instanceof Stop) process.budget.stop(error);
        finish({ error: { code: "EIO", message: error instanceof Error ? error.message : "interrupted" } });
      };
      process.thread(replyAndHold({ name, args, bytes })).then(finish, fail);
      return ticket;
    },
    wait: (args) => (args.has(0) ? process.within(args.integer(0), firstFinished()) : firstFinished()),
    collect(args) {
      const result = finished.get(args.integer(0));
      if (!result) throw new SystemError("EINVAL");
      finished.delete(args.integer(0));
      running--;
      process.hold(-(result.bytes?.length ?? 0));
      return new WithBytes({ value: result.value, error: result.error }, result.bytes ?? noBytes);
    },
  };
}

/** Checks an embedder's `memoryBytes`. WebAssembly's memories end at 2 GiB. */
export function checkMemoryBytes(bytes: number, leastMebibytes: number): number {
  if (Number.isInteger(bytes) && bytes >= leastMebibytes * 2 ** 20 && bytes <= 2 ** 31) return bytes;
  throw new RangeError(`memoryBytes: expected a whole number of bytes from ${leastMebibytes} MiB to 2 GiB`);
}
