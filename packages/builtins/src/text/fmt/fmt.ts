import { encode, turn } from "@x/kernel";
import { defineUtility, eachInput, Failure, flag, integer, quote, quoteName, text } from "@x/utility";
import { newline } from "../ascii.ts";
import { Lines } from "../lines.ts";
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
    const lead = options.prefix.search(/[^ ]|$/);
    const prefix = options.prefix.replace(/^ +| +$/g, "");
    const settings: FillSettings = {
      width,
      goal: options.goal ?? Math.floor((width * 187) / 200),
      mode: (["split", "crown", "tagged"] as const).find((mode) => options[mode]) ?? "plain",
      uniform: options.uniform,
      prefix: encode(prefix),
      lead,
      trail: options.prefix.length - lead - prefix.length,
    };
    return eachInput(
      process,
      operands,
      function* (input) {
        const lines = new Lines(process, input, newline);
        const filler = new Filler(settings, lines, process.budget);
        while (yield* lines.refill()) {
          for (; !filler.fill(); yield turn) yield* process.stdout.write(filler.output.take());
          yield* process.stdout.write(filler.output.take());
        }
        filler.endParagraph();
        yield* process.stdout.write(filler.output.take());
      },
      { openError: (name) => `cannot open ${quoteName(name)} for reading` },
    );
  },
});
