import { printFunction } from "@x/parser";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { attributeLetters, Flag } from "../../variables/variable.ts";
import { type ArrayArguments, type Builtin, type ParsedArguments, parseArguments } from "../builtin.ts";
import { declareVariable, type Operand, parseOperand, type Request } from "./declaration.ts";
import { describeFunction, functionFlags, listFunctions, markFunction } from "./functions.ts";
import { describeVariable, listDefinitions, listVariables, printListing } from "./listing.ts";
import { eachOperand } from "./operands.ts";

type Options = ParsedArguments["options"];

const caseFlags = Flag.lowercase | Flag.uppercase | Flag.capitalized;

export const declare: Builtin = {
  name: "declare",
  usage: "declare [-aAfFgiIlnrtux] [name[=value] ...] or declare -p [-aAfFilnrtux] [name ...]",
  run: (shell, args, arrays) => runDeclare(shell, declare, args, arrays),
};

export const typeset: Builtin = {
  name: "typeset",
  usage: "typeset [-aAfFgiIlnrtux] name[=value] ... or typeset -p [-aAfFilnrtux] [name ...]",
  run: (shell, args, arrays) => runDeclare(shell, typeset, args, arrays),
};

export const local: Builtin = {
  name: "local",
  usage: "local [option] name[=value] ...",
  run(shell, args, arrays) {
    const allowed = shell.variables.bindings.functionDepth > 0 || args[0] === "--help";
    if (allowed && !arrays && declareSimpleLocals(shell, args)) return 0;
    return allowed ? runDeclare(shell, local, args, arrays) : shell.fail("local: can only be used in a function");
  },
};

/** `local a=1 b` is in most functions, and needs none of the general case unless a name has attributes already. */
function declareSimpleLocals({ variables, options }: ShellState, args: readonly string[]): boolean {
  if (args.length === 0 || options.allexport || options.localvar_inherit) return false;
  const operands = args.map(parseOperand);
  const depth = variables.bindings.functionDepth;
  for (const operand of operands) {
    if (!operand || operand.element || operand.append) return false;
    const outer = variables.bindings.find(operand.name);
    if (outer && (outer.flags !== 0 || outer.depth >= depth || variables.bindings.isTemporary(outer))) return false;
  }
  for (const { name, value } of operands as Operand[]) {
    if (value === undefined) variables.changeFlags(name, depth, 0);
    else variables.replace(name, depth, value);
  }
  return true;
}

function runDeclare(shell: ShellState, builtin: Builtin, args: readonly string[], arrays?: ArrayArguments): Outcome {
  const parsed = parseArguments(shell, builtin, "+aAcfFgiIlnprtux", args);
  if (typeof parsed === "number") return parsed;
  const { options, operands } = parsed;
  const request = toRequest(shell, builtin, options);
  if (options.has("f") || options.has("F")) return declareFunctions(shell, request, options, operands);
  if (operands.length === 0)
    return printListing(shell, () => (builtin === local ? listLocals(shell) : listAll(shell, request, options)));
  if (options.has("p") || options.has("+p")) return eachOperand(shell, operands, (name) => show(shell, builtin, name));

  const skipped = args.length - operands.length;
  return eachOperand(shell, operands, (text, index) => {
    if (text === "-" && request.scope === "local") return keepOptionsLocal(shell);
    const operand = parseOperand(text);
    if (!operand) return shell.fail(`${builtin.name}: \`${text}': not a valid identifier`);
    return declareVariable(shell, request, operand, arrays?.get(skipped + index));
  });
}

function toRequest(shell: ShellState, { name }: Builtin, options: Options): Request {
  let on = 0;
  let off = 0;
  for (const option of options.keys()) {
    if (option[0] === "+") off |= attributeLetters.get(option[1]!) ?? 0;
    else on |= attributeLetters.get(option) ?? 0;
  }
  // Each case attribute switches the others off, so two together leave none.
  for (const flag of on & caseFlags ? [Flag.lowercase, Flag.uppercase, Flag.capitalized] : []) {
    if (on & flag) off |= caseFlags & ~flag;
  }
  if (options.has("a") || options.has("A")) on &= ~Flag.nameref;
  const inFunction = shell.variables.bindings.functionDepth > 0;
  return {
    builtin: name,
    on: on & ~off,
    off,
    indexed: options.has("a"),
    associative: options.has("A"),
    notArray: options.has("+a") || options.has("+A"),
    scope: options.has("g") ? "global" : inFunction ? "local" : "visible",
    inherit: options.has("I"),
  };
}

function listAll(shell: ShellState, request: Request, options: Options): string {
  if (options.has("p") || request.on !== 0 || request.indexed || request.associative)
    return listVariables(shell, request);
  return listDefinitions(shell);
}

function listLocals(shell: ShellState): string {
  const depth = shell.variables.bindings.functionDepth;
  const locals = shell.variables.list().filter(([, variable]) => variable.depth === depth);
  const lines = locals.map(([name, variable]) => describeVariable(shell, name, variable));
  return (shell.localOptions?.depth === shell.functionDepth ? "local -\n" : "") + lines.join("");
}

function show(shell: ShellState, builtin: Builtin, name: string): Outcome {
  const { bindings } = shell.variables;
  const variable = bindings.find(name);
  const found = variable && (builtin !== local || variable.depth === bindings.functionDepth);
  return found
    ? printListing(shell, () => describeVariable(shell, name, variable))
    : shell.fail(`${builtin.name}: ${name}: not found`);
}

/** `local -` gives back the options of `set` when the function returns. */
function keepOptionsLocal(shell: ShellState): number {
  const { functionDepth: depth, options, localOptions: outer } = shell;
  if (outer?.depth !== depth) shell.localOptions = { depth, options, outer };
  return 0;
}

function declareFunctions(shell: ShellState, request: Request, options: Options, names: readonly string[]): Outcome {
  const nameOnly = options.has("F");
  const invalid = ["n", "i", "A", "a"].find((letter) => options.has(letter));
  if (names.length === 0) return shell.print(invalid ? "" : listFunctions(shell, request.on, nameOnly));
  if (invalid && !options.has("p")) return shell.fail(`${request.builtin}: -${invalid}: invalid option`);
  return eachOperand(shell, names, (name) => {
    const found = shell.functions.get(name);
    if (options.has("p")) {
      return found
        ? shell.print(describeFunction(name, found, nameOnly))
        : shell.fail(`${request.builtin}: ${name}: not found`);
    }
    if (parseOperand(name)?.value !== undefined)
      return shell.fail(`${request.builtin}: cannot use \`-f' to make functions`);
    if (!found) return 1;
    if ((request.on | request.off) & functionFlags) return markFunction(shell, request, name, found);
    if (!nameOnly) return shell.print(`${printFunction(found.definition)}\n`);
    return shell.print(shell.options.extdebug ? `${name} ${found.definition.line} ${found.source}\n` : `${name}\n`);
  });
}
