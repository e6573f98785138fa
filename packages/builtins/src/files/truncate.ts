import { attempt, type Process, type Stream, SystemError, type Task } from "@x/kernel";
import { defineUtility, Failure, flag, parsed, parseSize, quote, quoteName, text, UsageFailure } from "@x/utility";
import { Reporter } from "./reporter.ts";
import { blockSize } from "./sizes.ts";

const adjustments = {
  "": (_size, amount) => amount,
  "+": (size, amount) => size + amount,
  "-": (size, amount) => Math.max(0, size - amount),
  "<": Math.min,
  ">": Math.max,
  "/": (size, amount) => size - (size % amount),
  "%": (size, amount) => Math.ceil(size / amount) * amount,
} satisfies Record<string, (size: number, amount: number) => number>;

interface Resize {
  readonly operator: keyof typeof adjustments;
  readonly amount: number;
}

export const truncate = defineUtility({
  name: "truncate",
  summary: "shrink or extend files",
  usage: "OPTION... FILE...",
  notes: "SIZE may start with + (extend by), - (reduce by), < (at most), > (at least), / (round down) or % (round up).",
  options: {
    noCreate: flag("-c, --no-create", "create no file"),
    blocks: flag("-o, --io-blocks", "count SIZE in blocks, not bytes"),
    reference: text("-r, --reference=RFILE", "start from the size of RFILE"),
    resize: parsed("-s, --size=SIZE", "set or adjust the size", parseResize),
  },
  *run(process, { noCreate, blocks, reference, resize }, operands) {
    if (!resize && reference === undefined) throw new UsageFailure("you must specify either ‘--size’ or ‘--reference’");
    if (reference !== undefined && resize?.operator === "") {
      throw new UsageFailure("you must specify a relative ‘--size’ with ‘--reference’");
    }
    if (blocks && !resize) throw new UsageFailure("‘--io-blocks’ was specified but ‘--size’ was not");
    if (operands.length === 0) throw new UsageFailure("missing file operand");
    const base = reference === undefined ? undefined : yield* sizeOf(process, reference);
    const { operator = "+", amount = 0 } = resize ?? {};
    const adjust = (size: number): number => adjustments[operator](base ?? size, amount * (blocks ? blockSize : 1));
    const reporter = new Reporter(process);
    for (const path of operands) {
      if (noCreate && !(yield* process.files.probe(path))) continue;
      const isPipe = (yield* process.files.probe(path))?.type === "fifo";
      const stream = isPipe ? new SystemError("ENXIO") : yield* attempt(process.files.open(path, "overwrite"));
      if (stream instanceof SystemError) yield* reporter.fail(`cannot open ${quoteName(path)} for writing`, stream);
      else yield* setSize(reporter, path, stream, adjust);
    }
    return reporter.status;
  },
});

function parseResize(argument: string): Resize {
  const [, operator = "", number = ""] = /^\s*([-+<>/%]?)\s*(.*)$/s.exec(argument)!;
  if (/^[<>/%]$/.test(operator) && /^[-+]/.test(number))
    throw new UsageFailure("multiple relative modifiers specified");
  const amount = /^[-+]|b$/.test(number) ? undefined : parseSize(number.replace(/[gt]/, (unit) => unit.toUpperCase()));
  if (amount === undefined) throw new Failure(`Invalid number: ${quote(argument)}`);
  if (amount >= 2 ** 63) throw new Failure(`Invalid number: ${quote(argument)}: Value too large for defined data type`);
  if (amount === 0 && (operator === "/" || operator === "%")) throw new Failure("division by zero");
  return { operator: operator as Resize["operator"], amount };
}

function* sizeOf(process: Process, path: string): Task<number> {
  const stat = yield* attempt(process.files.stat(path));
  if (stat instanceof SystemError) throw new Failure(`cannot stat ${quoteName(path)}: ${stat.message}`);
  return stat.size;
}

function* setSize(reporter: Reporter, path: string, stream: Stream, adjust: (size: number) => number): Task<void> {
  const size = adjust((yield* stream.stat()).size);
  yield* reporter.try(stream.truncate(size), `failed to truncate ${quoteName(path)} at ${size} bytes`);
  yield* stream.close();
}
