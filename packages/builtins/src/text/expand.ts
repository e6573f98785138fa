import type { Process, Task } from "@x/kernel";
import { defineUtility, eachInput, flag, list } from "@x/utility";
import { backspace, newline, space, tab } from "./ascii.ts";
import { Block } from "./block.ts";
import { ByteBuilder } from "./byte-builder.ts";
import { parseTabStops, type TabStops } from "./tab-stops.ts";

/** Rewrites a stream of bytes. A line may go on from one file to the next. */
interface Rewriter {
  /** Bytes from this one up are copied as they are, and take a column each. */
  readonly plainFrom: number;
  /** Comes before a run of such bytes. */
  pass(length: number, output: ByteBuilder): void;
  /** Takes any other byte. */
  push(byte: number, output: ByteBuilder): void;
  end?(output: ByteBuilder): void;
}

const tabs = /* @__PURE__ */ list(
  "-t, --tabs=LIST",
  "put tabs N apart, or at a list of positions that may end in /N or +N",
);
const oldStops = /^-(\d[\d,]*)$/;

export const expand = defineUtility({
  name: "expand",
  summary: "turn tabs into spaces",
  usage: "[OPTION]... [FILE]...",
  options: { initial: flag("-i, --initial", "leave the tabs that follow text"), tabs },
  rewrite: (args) => args.map((argument) => argument.replace(oldStops, "-t$1")),
  run: (process, { initial, tabs }, operands) =>
    rewrite(process, operands, expander(process, parseTabStops(tabs), initial)),
});

export const unexpand = defineUtility({
  name: "unexpand",
  summary: "turn spaces into tabs",
  usage: "[OPTION]... [FILE]...",
  options: {
    all: flag("-a, --all", "convert all blanks, not only those that start a line; -t implies it"),
    firstOnly: flag("--first-only", "convert only the blanks that start a line"),
    tabs,
    stops: list("--stops=LIST", ""),
  },
  rewrite: (args) => args.map((argument) => argument.replace(oldStops, "--stops=$1")),
  run(process, { all, firstOnly, tabs, stops }, operands) {
    const initial = firstOnly || !(all || tabs.length > 0);
    return rewrite(process, operands, new Unexpander(parseTabStops([...stops, ...tabs]), initial));
  },
});

function* rewrite(process: Process, operands: readonly string[], rewriter: Rewriter): Task<number> {
  const output = new ByteBuilder();
  const status = yield* eachInput(process, operands, function* (input) {
    for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
      const block = new Block(chunk);
      for (let index = 0; index < chunk.length; ) {
        index = rewriteSome(rewriter, block, index, output);
        yield* process.stdout.write(output.take());
      }
    }
  });
  rewriter.end?.(output);
  yield* process.stdout.write(output.take());
  return status;
}

/** Stops once there is a chunk to write, and returns how far it got. */
function rewriteSome(rewriter: Rewriter, block: Block, start: number, output: ByteBuilder): number {
  const { bytes } = block;
  let at = start;
  while (at < bytes.length && !output.isFull) {
    if (bytes[at]! < rewriter.plainFrom) {
      rewriter.push(bytes[at++]!, output);
      continue;
    }
    const end = block.findBelow(rewriter.plainFrom, at);
    rewriter.pass(end - at, output);
    output.copy(block, at, end);
    at = end;
  }
  return at;
}

function expander({ budget }: Process, nextStop: TabStops, initial: boolean): Rewriter {
  let column = 0;
  let converting = true;
  return {
    plainFrom: initial ? space + 1 : space,
    pass(length) {
      column += length;
      converting &&= !initial;
    },
    push(byte, output) {
      if (byte === tab && converting) {
        const width = (nextStop(column) ?? column + 1) - column;
        budget.require("maxStringSize", width);
        budget.charge(width >> 6);
        output.repeat(space, width);
        column += width;
        return;
      }
      output.push(byte);
      column = byte === newline ? 0 : Math.max(0, column + (byte === backspace ? -1 : 1));
      converting = byte === newline || (converting && (!initial || byte === space));
    },
  };
}

class Unexpander implements Rewriter {
  readonly plainFrom = space + 1;
  readonly #nextStop: TabStops;
  readonly #initial: boolean;
  #column = 0;
  #converting = true;
  #afterBlank = true;
  /** Spaces that may yet become a tab. */
  #spaces = 0;
  /** A lone space reached a stop. It becomes a tab only if another blank follows. */
  #loneSpace = false;

  constructor(nextStop: TabStops, initial: boolean) {
    this.#nextStop = nextStop;
    this.#initial = initial;
  }

  pass(length: number, output: ByteBuilder): void {
    this.end(output);
    this.#column += length;
    this.#converting &&= !this.#initial;
    this.#afterBlank = false;
  }

  push(byte: number, output: ByteBuilder): void {
    const blank = byte === space || byte === tab;
    const stop = blank && this.#converting ? this.#nextStop(this.#column) : undefined;
    if (stop === undefined) {
      this.end(output);
      output.push(byte);
      this.#column = byte === newline ? 0 : Math.max(0, this.#column + (byte === backspace ? -1 : 1));
      this.#converting = byte === newline || (this.#converting && !blank && !this.#initial);
    } else if (byte === tab || (this.#afterBlank && this.#column + 1 === stop)) {
      this.#spaces = 0;
      output.appendAscii(this.#loneSpace ? "\t\t" : "\t");
      this.#loneSpace = false;
      this.#column = stop;
    } else if (++this.#column === stop) this.#loneSpace = true;
    else this.#spaces++;
    this.#afterBlank = blank || byte === newline;
  }

  end(output: ByteBuilder): void {
    if (this.#loneSpace) output.push(this.#spaces > 0 ? tab : space);
    for (; this.#spaces > 0; this.#spaces--) output.push(space);
    this.#loneSpace = false;
  }
}
