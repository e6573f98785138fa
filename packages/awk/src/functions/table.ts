import { commit } from "@x/kernel";
import type { Evaluate } from "../compile/emitter.ts";
import type { ExpressionCompiler } from "../compile/expressions.ts";
import type { Value } from "../runtime/values.ts";
import { type BuiltinName, signatures } from "../syntax/signatures.ts";
import { type Expression, ProgramError } from "../syntax/tree.ts";
import { arrayFunctions } from "./arrays.ts";
import { type Builtin, CallSite } from "./call-site.ts";
import { matchingFunctions } from "./matching.ts";
import { numberFunctions } from "./numbers.ts";
import { stringFunctions } from "./strings.ts";
import { systemFunctions } from "./system.ts";

const builtins: Readonly<Record<BuiltinName, Builtin>> = {
  ...arrayFunctions,
  ...matchingFunctions,
  ...numberFunctions,
  ...stringFunctions,
  ...systemFunctions,
};

/** Of those that do not wait, the ones that have effects. */
const changingBuiltins = new Set<BuiltinName>(["sub", "gsub", "match", "split", "patsplit", "rand", "srand"]);

export function compileBuiltin(compiler: ExpressionCompiler, call: Expression): Evaluate<Value> {
  const name = call.text as BuiltinName;
  const [fewest, most] = signatures[name];
  const { length } = call.operands;
  if (length < fewest || length > most)
    throw new ProgramError(`${length} is invalid as number of arguments for ${name}`, call.at);
  const { machine } = compiler;
  const evaluate = builtins[name](new CallSite(compiler, call), machine);
  if (!changingBuiltins.has(name)) return evaluate;
  return () => {
    const result = evaluate();
    commit(machine.budget);
    return result;
  };
}
