import { quoteForReuse } from "@x/expand";
import { attempt, type Stream, type Task, toTask } from "@x/kernel";
import { byteAsText, LineReader } from "@x/utility";
import { runInPassing } from "../../run/source.ts";
import type { ShellState } from "../../shell/state.ts";
import { assignArray } from "../../variables/assign.ts";
import { type Builtin, type ParsedArguments, parseArguments } from "../builtin.ts";
import { beforeNul, delimiterOf, descriptorOf, requireCount, requireIndexedArray, requireOpen } from "./operands.ts";
import { InputRecord } from "./record.ts";

interface Request {
  readonly name: string;
  readonly delimiter: number;
  readonly trim: boolean;
  /** 0 for all. */
  readonly count: number;
  readonly skip: number;
  /** Without one, the array is emptied first. */
  readonly origin: number | undefined;
  readonly callback: string | undefined;
  readonly quantum: number;
  readonly descriptor: number;
}

const synopsis = "[-d delim] [-n count] [-O origin] [-s count] [-t] [-u fd] [-C callback] [-c quantum] [array]";

export const mapfile: Builtin = {
  name: "mapfile",
  usage: `mapfile ${synopsis}`,
  run: (shell, args) => fillArray(shell, mapfile, args),
};

export const readarray: Builtin = {
  name: "readarray",
  usage: `readarray ${synopsis}`,
  run: (shell, args) => fillArray(shell, readarray, args),
};

function* fillArray(shell: ShellState, builtin: Builtin, args: readonly string[]): Task<number> {
  const parsed = parseArguments(shell, builtin, "d:n:O:s:tu:C:c:", args);
  if (typeof parsed === "number") return parsed;
  const request = requestOf(builtin, parsed);
  if (request.descriptor !== 0) requireOpen(shell, builtin, request.descriptor);
  if (request.name === "") return shell.fail(`${builtin.name}: empty array variable name`, 2);
  requireIndexedArray(shell, builtin, request.name);
  yield* toTask(assignArray(shell, request.name, [], request.origin !== undefined));

  // bash takes input that cannot be read for input that has ended.
  const stream = shell.process.descriptors.get(request.descriptor);
  const outcome = stream && (yield* attempt(storeLines(shell, stream, request)));
  return typeof outcome === "number" ? outcome : 0;
}

function requestOf(builtin: Builtin, { options, operands }: ParsedArguments): Request {
  const number = (letter: string, complaint: string, min?: number): number | undefined => {
    const text = options.get(letter);
    return text === undefined ? undefined : requireCount(builtin, text, complaint, min);
  };
  return {
    name: operands[0] ?? "MAPFILE",
    delimiter: delimiterOf(options.get("d")),
    trim: options.has("t"),
    count: number("n", "invalid line count") ?? 0,
    skip: number("s", "invalid line count") ?? 0,
    origin: number("O", "invalid array origin"),
    callback: options.get("C"),
    quantum: number("c", "invalid callback quantum", 1) ?? 5000,
    descriptor: descriptorOf(builtin, options.get("u")),
  };
}

/** Gives 0, or the jump by which a callback left. */
function* storeLines(shell: ShellState, stream: Stream, request: Request): Task<number> {
  const { name, delimiter, trim, count, skip, origin = 0, callback, quantum } = request;
  // Reading ahead is safe only if nothing else can read before the input has ended.
  const readsAhead = count === 0 && callback === undefined && delimiter < 0x80;
  const reader = readsAhead ? new LineReader(shell.process, stream, byteAsText(delimiter)) : undefined;
  for (let stored = -skip; count === 0 || stored < count; ) {
    const batch = yield* reader ? readBatch(reader) : readOne(shell, stream, delimiter);
    if (!batch) break;
    const ending = batch.terminated && !trim ? byteAsText(delimiter) : "";
    for (const text of batch.lines) {
      if (++stored <= 0) continue;
      const line = beforeNul(text + ending);
      if (callback !== undefined && stored % quantum === 0) {
        const outcome = yield* runInPassing(shell, `${callback} ${origin + stored - 1} ${quoteForReuse(line)}`);
        if (outcome < 0) return outcome;
      }
      shell.variables.setElement(name, origin + stored - 1, line);
    }
  }
  return 0;
}

interface Batch {
  readonly lines: readonly string[];
  readonly terminated: boolean;
}

function* readBatch(reader: LineReader): Task<Batch | undefined> {
  const lines = yield* reader.batch();
  return lines && { lines, terminated: !reader.unterminated };
}

function* readOne(shell: ShellState, stream: Stream, delimiter: number): Task<Batch | undefined> {
  const record = new InputRecord({ delimiter, limit: Number.POSITIVE_INFINITY, raw: true, bytewise: false });
  const terminated = yield* record.fill(stream, shell.budget);
  const text = yield* toTask(record.text());
  return terminated || text !== "" ? { lines: [text], terminated } : undefined;
}
