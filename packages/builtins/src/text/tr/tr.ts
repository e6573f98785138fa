import { defineUtility, Failure, flag, orFail, quote, requireOperands, UsageFailure, warn } from "@x/utility";
import { mapBytes } from "../block.ts";
import { byteRange, parseSet } from "./sets.ts";
import { complementOf, isFiller, membersOf, translate } from "./translation.ts";

interface Options {
  readonly complement: boolean;
  readonly remove: boolean;
  readonly squeeze: boolean;
  readonly truncate: boolean;
}

export const tr = defineUtility({
  name: "tr",
  summary: "translate, squeeze or delete bytes",
  usage: "[OPTION]... STRING1 [STRING2]",
  stopAtOperand: true,
  options: {
    complement: flag("-c, -C, --complement", "use the bytes that are not in STRING1"),
    remove: flag("-d, --delete", "delete the bytes in STRING1"),
    squeeze: flag("-s, --squeeze-repeats", "print one byte for each run of a byte in the last string"),
    truncate: flag("-t, --truncate-set1", "first cut STRING1 to the length of STRING2"),
  },
  *run(process, options, operands) {
    checkOperands(operands, options);
    const warnings: string[] = [];
    let filter: Filter;
    try {
      filter = recall(operands, options, warnings)();
    } finally {
      for (const warning of warnings) yield* warn(process, `warning: ${warning}`);
    }
    for (;;) {
      const chunk = yield* orFail("read error", process.stdin.read());
      if (!chunk) return 0;
      yield* process.stdout.write(filter(chunk));
    }
  },
});

function checkOperands(operands: readonly string[], { remove, squeeze }: Options): void {
  if (operands.length === 1 && remove === squeeze) {
    const task = squeeze ? "both deleting and squeezing repeats" : "translating";
    throw new UsageFailure(`missing operand after ${quote(operands[0]!)}\nTwo strings must be given when ${task}.`);
  }
  if (operands.length === 2 && remove && !squeeze) {
    const rule = "Only one string may be given when deleting without squeezing repeats.";
    throw new UsageFailure(`extra operand ${quote(operands[1]!)}\n${rule}`);
  }
  requireOperands(operands, 1, remove && !squeeze ? 1 : 2);
}

type Filter = (chunk: Uint8Array) => Uint8Array;

/** What was compiled before, by its arguments. For a short text, as in a loop, compiling is most of the work. */
const compiled = new Map<string, () => Filter>();

function recall(operands: readonly string[], options: Options, warnings: string[]): () => Filter {
  const { complement, remove, squeeze, truncate } = options;
  const key = `${+complement}${+remove}${+squeeze}${+truncate}${operands[0]!.length} ${operands.length} ${operands.join("")}`;
  const known = compiled.get(key);
  if (known) return known;
  const makeFilter = compile(operands, options, warnings);
  if (compiled.size >= 32) compiled.clear();
  if (warnings.length === 0 && key.length <= 256) compiled.set(key, makeFilter);
  return makeFilter;
}

function compile(operands: readonly string[], options: Options, warnings: string[]): () => Filter {
  const [first = [], second] = operands.map((operand) => parseSet(operand, warnings));
  const fillers = second?.filter(isFiller).length ?? 0;
  if (first.some(isFiller)) throw new Failure("the [c*] repeat construct may not appear in string1");
  if (fillers > 1) throw new Failure("only one [c*] repeat construct may appear in string2");
  if (second && !options.remove) {
    const { table, target } = translate(first, second, options);
    if (!options.squeeze) return () => (chunk) => mapBytes(chunk, table);
    return dropping(table, membersOf([]), membersOf(target));
  }
  if (fillers > 0) throw new Failure("the [c*] construct may appear in string2 only when translating");
  const chosen = membersOf(options.complement ? complementOf(first) : first);
  const identity = Uint8Array.from(byteRange(0, 0xff));
  return options.remove
    ? dropping(identity, chosen, membersOf(second ?? []))
    : dropping(identity, membersOf([]), chosen);
}

const deletedByte = -1;
/** Added to a byte that is to be squeezed. */
const squeezedByte = 0x100;

/** Deletes, translates and squeezes, in that order. */
function dropping(table: Uint8Array, deleted: Uint8Array, squeezed: Uint8Array): () => Filter {
  const results = Int16Array.from(table, (byte, source) => {
    if (deleted[source]) return deletedByte;
    return squeezed[byte] ? byte | squeezedByte : byte;
  });
  return () => {
    let lastByte: number | undefined;
    return (chunk) => {
      const output = dropBytes(chunk, results, lastByte === undefined ? deletedByte : lastByte | squeezedByte);
      lastByte = output.at(-1) ?? lastByte;
      return output;
    };
  };
}

function dropBytes(chunk: Uint8Array, results: Int16Array, firstRepeat: number): Uint8Array {
  const output = new Uint8Array(chunk.length);
  let length = 0;
  let repeat = firstRepeat;
  for (let at = 0; at < chunk.length; at++) {
    const result = results[chunk[at]!]!;
    if (result === repeat || result === deletedByte) continue;
    output[length++] = result;
    repeat = result | squeezedByte;
  }
  return output.subarray(0, length);
}
