import { defineUtility, eachInput, Failure, flag, LineReader } from "@x/utility";

const reference = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g;

export const envsubst = defineUtility({
  name: "envsubst",
  summary: "put the values of environment variables into text",
  usage: "[OPTION] [SHELL-FORMAT]",
  version: "(nacre, compatible with GNU gettext) 0.21",
  options: { list: flag("-v, --variables", "print the variables that SHELL-FORMAT names") },
  notes: "Given SHELL-FORMAT, only the variables that it names are replaced.",
  *run(process, { list }, [format, extra]) {
    if (extra !== undefined) throw new Failure("too many arguments");
    if (list && format === undefined) throw new Failure("missing arguments");
    const names = Array.from(format?.matchAll(reference) ?? [], ([, bare, braced]) => bare ?? braced);
    if (list) {
      yield* process.stdout.write(names.map((name) => `${name}\n`).join(""));
      return 0;
    }
    const substitute = (text: string): string => {
      let length = text.length;
      return text.replace(reference, (whole, bare: string | undefined, braced: string) => {
        const name = bare ?? braced;
        const value = format === undefined || names.includes(name) ? (process.env.get(name) ?? "") : whole;
        length += value.length;
        process.budget.require("maxStringSize", length);
        return value;
      });
    };
    return yield* eachInput(process, [], function* (input) {
      const reader = new LineReader(process, input);
      for (let text = yield* reader.text(); text; text = yield* reader.text())
        yield* process.stdout.write(substitute(text));
    });
  },
});
