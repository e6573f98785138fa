import { ExpansionError, separatorsOf } from "@x/expand";
import { piecesOf, type Stream, SystemError, signals, start, type Task, toTask, turn } from "@x/kernel";
import { isName } from "@x/parser";
import { attend } from "../../run/trap-handlers.ts";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { assignArray, assignReference, resolveReference } from "../../variables/assign.ts";
import { invalidName } from "../../variables/variable.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { Line, LineFields } from "./line-fields.ts";
import { delimiterOf, descriptorOf, requireCount, requireIndexedArray, requireOpen } from "./operands.ts";
import { InputRecord, type RecordShape } from "./record.ts";

interface Request extends RecordShape {
  readonly args: readonly string[];
  readonly descriptor: number;
  readonly timeoutMs: number | undefined;
  readonly array: string | undefined;
  readonly names: readonly string[];
  /** Whether no name has a subscript or is malformed. A loop that had to find that out would take 25% longer. */
  readonly plainNames: boolean;
}

/** `-e`, `-i`, `-p` and `-s` matter only on a terminal, which no stream is. */
export const read: Builtin = {
  name: "read",
  usage:
    "read [-ers] [-a array] [-d delim] [-i text] [-n nchars] [-N nchars] [-p prompt] [-t timeout] [-u fd] [name ...]",
  run(shell, args) {
    const request = requestOf(shell, args);
    if (typeof request === "number") return request;
    if (request.descriptor !== 0) requireOpen(shell, read, request.descriptor);
    if (request.timeoutMs === 0) return shell.process.descriptors.get(request.descriptor)?.ready ? 0 : 1;

    const record = new InputRecord(request);
    const status = request.limit === 0 ? 0 : receive(shell, request, record);
    return typeof status === "number"
      ? conclude(shell, request, record, status)
      : concludeLater(shell, request, record, status);
  },
};

function* concludeLater(
  shell: ShellState,
  request: Request,
  record: InputRecord,
  receiving: Task<number>,
): Task<number> {
  const result = yield* receiving;
  return result < 0 ? result : yield* toTask(conclude(shell, request, record, result));
}

/** A loop gives the same arguments for every line, and parsing them each time makes it take 30% longer. */
let latest: Request | undefined;

function requestOf(shell: ShellState, args: readonly string[]): Request | number {
  const previous = latest;
  const same = previous?.args.length === args.length && args.every((arg, index) => arg === previous.args[index]);
  if (same && previous.bytewise === shell.bytewise) return previous;

  const parsed = parseArguments(shell, read, "ersa:d:i:n:N:p:t:u:", args);
  if (typeof parsed === "number") return parsed;
  const { options, operands } = parsed;
  const count = [...options].findLast(([letter]) => letter === "n" || letter === "N")?.[1];
  const request = {
    args,
    delimiter: options.has("N") ? -1 : delimiterOf(options.get("d")),
    limit: count === undefined ? Number.POSITIVE_INFINITY : requireCount(read, count, "invalid number"),
    raw: options.has("r"),
    bytewise: shell.bytewise,
    descriptor: descriptorOf(read, options.get("u")),
    timeoutMs: timeoutOf(options.get("t")),
    array: options.get("a"),
    names: operands,
    plainNames: operands.every(isName),
  };
  const [first = "REPLY"] = operands;
  if (!isName(first) && !first.endsWith("]")) return shell.fail(`read: ${invalidName(first)}`);
  latest = request;
  return request;
}

function timeoutOf(option: string | undefined): number | undefined {
  if (option === undefined) return undefined;
  const milliseconds = parseSeconds(option);
  if (milliseconds === undefined) throw new ExpansionError(`read: ${option}: invalid timeout specification`);
  return milliseconds;
}

function parseSeconds(text: string): number | undefined {
  return /^\+?\d*(\.\d*)?$/.test(text) ? (Number(text) || 0) * 1000 : undefined;
}

/** Fills the record, and gives the status, or the jump by which a trap left. */
function receive(shell: ShellState, request: Request, record: InputRecord): Outcome {
  try {
    const stream = shell.process.descriptors.require(request.descriptor);
    const complete = start(record.fill(stream, shell.budget));
    if (typeof complete !== "boolean") return keepReceiving(shell, request, record, stream, complete);
    return complete ? 0 : 1;
  } catch (error) {
    throw asReadError(error, request);
  }
}

/** How often a `read` that waits on a pipe looks whether a trap is due. */
const trapIntervalMs = 20;

function* keepReceiving(
  shell: ShellState,
  request: Request,
  record: InputRecord,
  stream: Stream,
  begun: Task<boolean>,
): Task<number> {
  const { process, budget, traps } = shell;
  const timeoutMs = request.timeoutMs ?? parseSeconds(shell.variables.text("TMOUT") ?? "");
  const deadline = process.now() + (timeoutMs || Number.POSITIVE_INFINITY);
  const interval = traps.actions.size > 0 && stream.path === undefined ? trapIntervalMs : Number.POSITIVE_INFINITY;
  try {
    for (let filling = begun; ; filling = record.fill(stream, budget)) {
      const patience = Math.min(deadline - process.now(), interval);
      const complete = yield* Number.isFinite(patience) ? process.within(patience, filling) : filling;
      if (complete !== undefined) return complete ? 0 : 1;
      if (patience < interval) return 128 + signals.ALRM;
      const jump = yield* attend(shell, 0);
      if (jump < 0) return jump;
    }
  } catch (error) {
    throw asReadError(error, request);
  }
}

function asReadError(error: unknown, { descriptor }: Request): unknown {
  return error instanceof SystemError ? new ExpansionError(`read: read error: ${descriptor}: ${error.message}`) : error;
}

/** What was read is assigned even if the input or the time ran out. */
function conclude(shell: ShellState, request: Request, record: InputRecord, status: number): Outcome {
  const text = record.text();
  if (typeof text !== "string") return concludeLong(shell, request, text, status);
  const line = new Line();
  line.add(text, request.raw);
  return assignLine(shell, request, line, status);
}

function* concludeLong(shell: ShellState, request: Request, decoding: Task<string>, status: number): Task<number> {
  const line = new Line();
  for (const piece of piecesOf(yield* decoding)) {
    line.add(piece, request.raw);
    if (shell.budget.tick(piece.length >> 4)) yield turn;
  }
  return yield* toTask(assignLine(shell, request, line, status));
}

function assignLine(shell: ShellState, request: Request, line: Line, status: number): Outcome {
  const { array, names, delimiter } = request;
  const fields = new LineFields(line, delimiter < 0 ? undefined : separatorsOf(shell));
  if (array !== undefined) return start(assignAllFields(shell, array, fields, status));
  if (names.length > 0) return assignFields(shell, request, fields, status);
  shell.variables.set("REPLY", fields.text);
  return status;
}

function* assignAllFields(shell: ShellState, name: string, fields: LineFields, status: number): Task<number> {
  requireIndexedArray(shell, read, name);
  const values: string[] = [];
  while (!fields.exhausted) {
    shell.budget.require("maxArrayElements", values.push(fields.next()));
    if (shell.budget.tick()) yield turn;
  }
  yield* toTask(assignArray(shell, name, values, false));
  return status;
}

function fieldFor(names: readonly string[], index: number, fields: LineFields): string {
  return index === names.length - 1 ? fields.rest() : fields.next();
}

function assignFields(shell: ShellState, { names, plainNames }: Request, fields: LineFields, status: number): Outcome {
  if (!plainNames) return assignReferences(shell, names, fields, status);
  for (let index = 0; index < names.length; index++) shell.variables.set(names[index]!, fieldFor(names, index, fields));
  return status;
}

function* assignReferences(
  shell: ShellState,
  names: readonly string[],
  fields: LineFields,
  status: number,
): Task<number> {
  for (const [index, name] of names.entries()) {
    const reference = yield* toTask(resolveReference(shell, name));
    if (!reference) return shell.fail(`read: ${invalidName(name)}`);
    assignReference(shell, reference, fieldFor(names, index, fields));
  }
  return status;
}
