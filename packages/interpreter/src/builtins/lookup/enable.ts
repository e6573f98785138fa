import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { allBuiltins } from "../table.ts";

export const enable: Builtin = {
  name: "enable",
  usage: "enable [-a] [-dnps] [-f filename] [name ...]",
  run(shell, args) {
    const parsed = parseArguments(shell, enable, "adnpsf:", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    if (operands.length === 0 || options.has("p")) return list(shell, options);
    if (options.has("f")) return shell.fail("enable: dynamic loading not available", 2);
    const builtins = new Map(shell.builtins);
    let status = 0;
    for (const name of operands) {
      const builtin = allBuiltins().get(name);
      if (!builtin) status = shell.fail(`enable: ${name}: not a shell builtin`);
      else if (options.has("d")) status = shell.fail(`enable: ${name}: not dynamically loaded`);
      else if (options.has("n")) builtins.delete(name);
      else builtins.set(name, builtin);
    }
    shell.builtins = builtins;
    return status;
  },
};

function list(shell: ShellState, options: ReadonlyMap<string, string>): Outcome {
  const lines = [...allBuiltins().values()]
    .filter(({ special }) => special || !options.has("s"))
    .map(({ name }) => name)
    .filter((name) => options.has("a") || shell.builtins.has(name) !== options.has("n"))
    .sort()
    .map((name) => `enable ${shell.builtins.has(name) ? "" : "-n "}${name}\n`);
  return shell.print(lines.join(""));
}
