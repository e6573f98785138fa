import type { OptionName } from "../../shell/options.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { describeOption, findOption, setFamily, shoptFamily, switchOption } from "./switches.ts";

export const shopt: Builtin = {
  name: "shopt",
  usage: "shopt [-pqsu] [-o] [optname ...]",
  run(shell, args) {
    const parsed = parseArguments(shell, shopt, "psuoq", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    if (options.has("s") && options.has("u")) {
      return shell.fail("shopt: cannot set and unset shell options simultaneously");
    }
    const family = options.has("o") ? setFamily : shoptFamily;
    const state = options.has("s") || options.has("u") ? options.has("s") : undefined;
    const show = (names: readonly OptionName[], status: number) => {
      const text = names.map((name) => describeOption(shell, family, name, options.has("p"))).join("");
      return options.has("q") || text === "" ? status : shell.print(text, status);
    };
    if (operands.length === 0) {
      return show(
        family.names.filter((name) => state === undefined || shell.options[name] === state),
        0,
      );
    }

    const names = operands.flatMap((operand) => findOption(shell, "shopt", family, operand) ?? []);
    const allKnown = names.length === operands.length;
    if (state === undefined) return show(names, allKnown && names.every((name) => shell.options[name]) ? 0 : 1);
    for (const name of names) switchOption(shell, name, state);
    // Bash complains of an unknown name after -o, and yet succeeds.
    return allKnown || family === setFamily ? 0 : 1;
  },
};
