import type { Process, Task } from "@x/kernel";
import { defineUtility, eachInput, type Input, parsed, UsageFailure } from "@x/utility";
import { delimiterOf, zeroTerminated } from "../lines.ts";
import { type Amount, amount, Headers, headers, inputMessages, tenLines } from "./amounts.ts";
import { copyFirst, discard, divideAtLast } from "./measure.ts";

export const head = defineUtility({
  name: "head",
  summary: "print the first lines of each file",
  usage: "[OPTION]... [FILE]...",
  options: {
    bytes: amount("bytes", "-c, --bytes=[-]NUM", "print the first NUM bytes; with -, all but the last NUM"),
    lines: amount("lines", "-n, --lines=[-]NUM", "print the first NUM lines, not 10; with -, all but the last NUM"),
    headers,
    zeroTerminated,
    misplacedCount: parsed("-NUM", "", (digits) => rejectTrailing(digits[0]!)),
  },
  rewrite: modernize,
  run(process, options, operands) {
    const names = new Headers(process, options.headers, operands.length);
    const wanted = options.bytes ?? options.lines ?? tenLines;
    const visit = names.above((input) => copyHead(process, input, wanted, delimiterOf(options)));
    return eachInput(process, operands, visit, inputMessages);
  },
});

function rejectTrailing(letter: string): never {
  throw new UsageFailure(`invalid trailing option -- ${letter}`);
}

/** Reads the old form, such as `-5` or `-2kq`, which must come first. */
function modernize(args: readonly string[]): readonly string[] {
  const old = /^-(\d+)(.*)$/s.exec(args[0] ?? "");
  if (!old) return args;
  if (old[2] === "") return args.with(0, `-n${old[1]}`);
  const [, digits, letters] = old;
  const flags: string[] = [];
  let option = "-n";
  let suffix = "";
  for (const letter of letters!) {
    if ("qvz".includes(letter)) flags.push(`-${letter}`);
    else if (letter === "l") option = "-n";
    else if ("cbkm".includes(letter)) [option, suffix] = ["-c", letter === "c" ? "" : letter];
    else rejectTrailing(letter);
  }
  return [option, digits + suffix, ...flags, ...args.slice(1)];
}

/** As in GNU's head, what is read from a pipe past the last line is lost, and it is at most this much. */
const pipeReadSize = 8192;

/** Leaves a file's offset after what was printed, for the next command. */
function* copyHead(process: Process, input: Input, wanted: Amount, delimiter: number): Task<void> {
  const { count } = wanted;
  const unit = wanted.unit === "lines" ? delimiter : undefined;
  const isFile = input.stream.path !== undefined;
  if (wanted.sign === "-") {
    const late = isFile
      ? {
          *write(bytes: Uint8Array) {
            input.unread(bytes);
          },
        }
      : discard;
    return yield* divideAtLast(process, input, { count, unit }, { early: process.stdout, late });
  }
  const readSize = count < pipeReadSize ? pipeReadSize : undefined;
  const rest = yield* copyFirst(input, process.stdout, { count, unit, readSize });
  if (rest && isFile) input.unread(rest);
}
