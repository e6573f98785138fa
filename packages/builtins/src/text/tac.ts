import {
  type Budget,
  chunkSize,
  type Eventually,
  isTask,
  type Process,
  patiently,
  readAll,
  type Task,
  turn,
} from "@x/kernel";
import { compileRegex, type Extent } from "@x/pattern";
import { defineUtility, eachInput, Failure, flag, quoteName, quoteNameIfNeeded, readText, text } from "@x/utility";
import { newline } from "./ascii.ts";
import { Block } from "./block.ts";
import { ByteBuilder } from "./byte-builder.ts";

/** Finds the last separator that ends by `limit`. */
type Search = (text: string, limit: number) => Eventually<Extent | undefined>;

export const tac = defineUtility({
  name: "tac",
  summary: "print each file's lines, last first",
  usage: "[OPTION]... [FILE]...",
  options: {
    before: flag("-b, --before", "a separator starts a record instead of ending it"),
    regex: flag("-r, --regex", "the separator is a regular expression"),
    separator: text("-s, --separator=STRING", "part records with STRING, not newline", { default: "\n" }),
  },
  run(process, { before, regex, separator }, operands) {
    if (regex && separator === "") throw new Failure("separator cannot be empty");
    const search = regex ? searchForPattern(separator, process.budget) : searchForText(separator || "\0");
    return eachInput(
      process,
      operands,
      function* (input) {
        if (separator === "\n" && !before) yield* writeLinesBackwards(process, yield* readAll(process, input));
        else yield* writeBackwards(process, yield* readText(process, input), search, before);
      },
      {
        openError: (name) => `failed to open ${quoteName(name)} for reading`,
        readError: (name) => `${quoteNameIfNeeded(name)}: read error`,
      },
    );
  },
});

/** The usual case, in half the time. */
function* writeLinesBackwards({ stdout, budget }: Process, bytes: Uint8Array): Task<void> {
  const block = new Block(bytes);
  const output = new ByteBuilder();
  for (let end = bytes.length; end > 0; ) {
    const start = block.findLast(newline, end - 1) + 1;
    output.copy(block, start, end);
    end = start;
    if (!output.isFull && end > 0) continue;
    if (budget.tick(output.length >> 5)) yield turn;
    yield* stdout.write(output.take());
  }
}

function* writeBackwards(process: Process, text: string, search: Search, before: boolean): Task<void> {
  let output = "";
  let end = text.length;
  for (let limit = end; ; ) {
    const searching = search(text, limit);
    const found = isTask(searching) ? yield* searching : searching;
    if (!found) break;
    limit = found.start;
    const start = before ? found.start : found.end;
    output += text.slice(start, end);
    end = start;
    if (process.budget.tick()) yield turn;
    if (output.length < chunkSize) continue;
    yield* process.stdout.write(output);
    output = "";
  }
  yield* process.stdout.write(output + text.slice(0, end));
}

function searchForText(separator: string): Search {
  return (text, limit) => {
    const start = limit < separator.length ? -1 : text.lastIndexOf(separator, limit - separator.length);
    return start < 0 ? undefined : { start, end: start + separator.length };
  };
}

/** GNU reads the pattern as Emacs does, where `+` and `?` need no backslash, and tries each start from the right. */
function searchForPattern(pattern: string, budget: Budget): Search {
  const basic = pattern.replace(/\[\^?\]?[^\]]*\]|\\?./gs, (item) => {
    if (item === "+" || item === "?") return `\\${item}`;
    return /^\\[+?{}]$/.test(item) ? item[1]! : item;
  });
  const regex = compileRegex(basic, { dialect: "basic", multiline: true });
  return function* (text, limit) {
    const head = text.slice(0, limit);
    const matchFrom = (start: number): Extent | undefined => regex.exec(head, start, budget);
    for (let start = limit - 1; start >= 0; start--) {
      const matching = patiently(budget, matchFrom, start);
      const match = isTask(matching) ? yield* matching : matching;
      if (match?.start === start) return match;
      if (budget.tick()) yield turn;
    }
    return undefined;
  };
}
