import { done, type Process, type Task } from "@x/kernel";
import { defineUtility, eachInput, Failure, flag, type Input, LineReader, parsed } from "@x/utility";
import { LineSource } from "./line-source.ts";
import { zeroTerminated } from "./lines.ts";

const escapes = new Map(Object.entries({ 0: "", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }));

function parseDelimiters(list: string): string[] {
  return (list.match(/\\?./gsu) ?? [""]).map((item) => {
    if (item === "\\") throw new Failure(`delimiter list ends with an unescaped backslash: ${list}`);
    return item[0] === "\\" ? (escapes.get(item.slice(1)) ?? item.slice(1)) : item;
  });
}

export const paste = defineUtility({
  name: "paste",
  summary: "put the lines of files side by side",
  usage: "[OPTION]... [FILE]...",
  options: {
    delimiters: parsed("-d, --delimiters=LIST", "use the characters of LIST in turn, not tabs", parseDelimiters),
    serial: flag("-s, --serial", "make one line of each file"),
    zeroTerminated,
  },
  run(process, { delimiters = ["\t"], serial, zeroTerminated }, operands) {
    const ending = zeroTerminated ? "\0" : "\n";
    if (serial) return eachInput(process, operands, (input) => pasteSerially(process, input, delimiters, ending));
    return pasteInParallel(process, operands.length > 0 ? operands : ["-"], delimiters, ending);
  },
});

function* pasteSerially(process: Process, input: Input, delimiters: readonly string[], ending: string): Task<void> {
  const reader = new LineReader(process, input, ending);
  let count = 0;
  const nextGap = (): string => (count++ === 0 ? "" : delimiters[(count - 2) % delimiters.length]!);
  for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
    yield* process.stdout.write(lines.map((line) => nextGap() + line).join(""));
  }
  yield* process.stdout.write(ending);
}

function* pasteInParallel(
  process: Process,
  names: string[],
  delimiters: readonly string[],
  ending: string,
): Task<number> {
  const sources: LineSource[] = [];
  for (const name of names) {
    const shared = name === "-" ? sources.find((source) => source.name === name) : undefined;
    sources.push(shared ?? (yield* LineSource.open(process, name, ending)));
  }
  for (;;) {
    let row = "";
    let ended = true;
    for (let index = 0; index < sources.length; index++) {
      const next = sources[index]!.next();
      const line = typeof next === "object" ? yield* next : next;
      ended &&= line === undefined;
      row += (line ?? "") + (index === sources.length - 1 ? ending : delimiters[index % delimiters.length]);
    }
    if (ended) return 0;
    process.budget.charge(sources.length);
    const writing = process.stdout.write(row);
    if (writing !== done) yield* writing;
  }
}
