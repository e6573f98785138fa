import { isLong, patiently, toTask, turn } from "@x/kernel";
import { splitBytes } from "@x/pattern";
import { defineUtility, eachInput, Failure, flag, integer, LineReader, quote, quoteName, text } from "@x/utility";
import { Filler, type FillSettings } from "./filler.ts";

export const fmt = defineUtility({
  name: "fmt",
  summary: "fill paragraphs to a width",
  usage: "[-WIDTH] [OPTION]... [FILE]...",
  options: {
    crown: flag("-c, --crown-margin", "keep the indents of the first two lines"),
    prefix: text("-p, --prefix=TEXT", "fill only the lines that start with TEXT, and keep it before each", {
      default: "",
    }),
    split: flag("-s, --split-only", "break long lines, but join none"),
    tagged: flag("-t, --tagged-paragraph", "indent the first line otherwise than the rest"),
    uniform: flag("-u, --uniform-spacing", "put one space between words and two between sentences"),
    width: integer("-w, --width=WIDTH, -NUM", "the longest line, 75 unless set", {
      max: 2500,
      invalid: "invalid width",
    }),
    goal: integer("-g, --goal=WIDTH", "the length to aim for, 93% of the width unless set", {
      invalid: "invalid width",
    }),
  },
  run(process, options, operands) {
    if ((options.goal ?? 0) > (options.width ?? 75)) {
      throw new Failure(`invalid width: ${quote(`${options.goal}`)}: Numerical result out of range`);
    }
    const width = options.width ?? (options.goal ?? 65) + 10;
    const settings: FillSettings = {
      width,
      goal: options.goal ?? Math.floor((width * 187) / 200),
      mode: (["split", "crown", "tagged"] as const).find((mode) => options[mode]) ?? "plain",
      uniform: options.uniform,
      prefix: splitBytes(options.prefix),
    };
    return eachInput(
      process,
      operands,
      function* (input) {
        const reader = new LineReader(process, input);
        const filler = new Filler(settings, process.budget);
        for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
          for (const line of lines) {
            const bytes = isLong(line)
              ? yield* toTask(patiently(process.budget, splitBytes, line, process.budget))
              : splitBytes(line);
            for (const _ of filler.push(bytes, reader.unterminated ? "" : "\n")) {
              yield* process.stdout.write(filler.take());
              yield turn;
            }
          }
          yield* process.stdout.write(filler.take());
        }
        filler.end();
        yield* process.stdout.write(filler.take());
      },
      { openError: (name) => `cannot open ${quoteName(name)} for reading` },
    );
  },
});
