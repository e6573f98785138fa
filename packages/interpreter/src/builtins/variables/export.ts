import { andThen } from "@x/kernel";
import { quoteForTrace, traceLine } from "../../run/xtrace.ts";
import { Jump, type Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import type { ArrayItem } from "../../variables/assign.ts";
import { Flag, invalidName } from "../../variables/variable.ts";
import { type ArrayArguments, type Builtin, parseArguments } from "../builtin.ts";
import { declareVariable, keepTemporary, parseOperand, type Request } from "./declaration.ts";
import { listFunctions, markFunction } from "./functions.ts";
import { listVariables, printListing } from "./listing.ts";
import { eachOperand } from "./operands.ts";

export const exportBuiltin: Builtin = {
  name: "export",
  usage: "export [-fn] [name[=value] ...] or export -p",
  special: true,
  run: (shell, args, arrays) => giveAttribute(shell, exportBuiltin, Flag.exported, args, arrays),
};

export const readonly: Builtin = {
  name: "readonly",
  usage: "readonly [-aAf] [name[=value] ...] or readonly -p",
  special: true,
  run: (shell, args, arrays) => giveAttribute(shell, readonly, Flag.readonly, args, arrays),
};

function giveAttribute(
  shell: ShellState,
  builtin: Builtin,
  flag: number,
  args: readonly string[],
  arrays?: ArrayArguments,
): Outcome {
  const parsed = parseArguments(shell, builtin, "aAfnp", args);
  if (typeof parsed === "number") return parsed;
  const { options, operands } = parsed;
  const removes = options.has("n") && operands.length > 0;
  const request: Request = {
    builtin: builtin.name,
    on: removes ? 0 : flag,
    off: removes ? flag & ~Flag.readonly : 0,
    indexed: options.has("a"),
    associative: options.has("A"),
    notArray: false,
    scope: "visible",
    inherit: false,
  };
  if (operands.length === 0) {
    const keyword = shell.options.posix ? builtin.name : "declare";
    return printListing(shell, () =>
      options.has("f") ? listFunctions(shell, flag, false) : listVariables(shell, request, keyword),
    );
  }
  if (options.has("f")) return eachOperand(shell, operands, (name) => markNamedFunction(shell, request, name));
  const skipped = args.length - operands.length;
  return eachOperand(shell, operands, (text, index) => {
    const items = arrays?.get(skipped + index);
    const operand = shell.options.xtrace && !items ? parseOperand(text) : undefined;
    if (operand?.value === undefined) return markVariable(shell, request, text, items);
    const line = `${operand.name}${operand.append ? "+" : ""}=${operand.value && quoteForTrace(operand.value)}`;
    return andThen(traceLine(shell, line), () => markVariable(shell, request, text, items));
  });
}

function markNamedFunction(shell: ShellState, request: Request, name: string): number {
  const found = shell.functions.get(name);
  if (!found) return shell.fail(`${request.builtin}: ${name}: not a function`);
  if (request.on & Flag.exported && /[=/]/.test(name)) return shell.fail(`export: ${name}: cannot export`);
  return markFunction(shell, request, name, found);
}

function markVariable(
  shell: ShellState,
  request: Request,
  text: string,
  items: readonly ArrayItem[] | undefined,
): Outcome {
  const { variables } = shell;
  const operand = parseOperand(text);
  if (!operand || operand.element !== undefined) {
    return fail(shell, `${request.builtin}: ${invalidName(operand?.element ?? text)}`);
  }
  const { name, value, append } = operand;
  if (value !== undefined && (items || request.indexed || request.associative)) {
    return declareVariable(shell, request, operand, items);
  }
  // The attribute is given even if the value cannot be.
  const refused = value !== undefined && (variables.resolve(name).variable?.flags ?? 0) & Flag.readonly;
  if (value !== undefined && !refused) variables.set(name, value, append);
  const referent = variables.referent(name);
  if (referent?.endsWith("]")) return shell.fail(`${request.builtin}: ${invalidName(referent)}`, 0);
  const target = variables.resolve(name);
  if (target.variable || request.on !== 0) variables.changeFlags(target.name, target.depth, request.on, request.off);
  if (request.on !== 0) keepTemporary(shell, target.name, target.depth);
  return refused ? fail(shell, `${target.name}: readonly variable`) : 0;
}

/** In posix mode, an error in a special builtin ends the shell. */
function fail(shell: ShellState, message: string): number {
  return shell.specialErrorsAreFatal ? shell.leave(message, Jump.exit) : shell.fail(message);
}
