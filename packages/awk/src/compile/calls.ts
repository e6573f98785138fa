import { commit, type Task } from "@x/kernel";
import { Failure } from "@x/utility";
import { AwkArray, Cell } from "../runtime/cells.ts";
import { InputText, type Value } from "../runtime/values.ts";
import type { Expression } from "../syntax/tree.ts";
import type { Evaluate } from "./emitter.ts";
import type { ExpressionCompiler } from "./expressions.ts";

/** A scalar is copied as its argument is evaluated, since a later argument may change it. */
function passed(argument: Value | Cell): Value | Cell {
  if (!(argument instanceof Cell)) return argument;
  return argument.content === undefined || argument.content instanceof AwkArray ? argument : argument.get();
}

export function compileCall(compiler: ExpressionCompiler, { text: name, operands }: Expression): Evaluate<Value> {
  const { machine } = compiler;
  const routine = machine.routines.get(name);
  if (routine && operands.length > routine.parameters.length)
    machine.warn(`function \`${name}' called with more arguments than declared`);
  const args = compiler.inOrder(operands, (operand) => {
    const argument = compiler.argument(operand);
    return () => passed(argument());
  });
  const returnAddress = compiler.address + 1;
  compiler.emit(() => {
    if (!routine) throw new Failure(`function \`${name}' not defined`);
    return machine.enter(
      routine,
      args.map((argument) => argument()),
      returnAddress,
    );
  });
  return compiler.keep(() => machine.result);
}

function* storeResult<T>(task: Task<T>, store: (result: T) => void): Task<void> {
  store(yield* task);
}

/** Emits an instruction that waits for a task, and gives the task's result. */
export function compileWait<T>(compiler: ExpressionCompiler, begin: () => Task<T>): Evaluate<T> {
  const { load, store } = compiler.temporary<T>();
  compiler.emit(() => storeResult(begin(), store));
  return load;
}

export function compileGetline(
  compiler: ExpressionCompiler,
  { text: operator, operands }: Expression,
): Evaluate<Value> {
  const { machine } = compiler;
  const { input, streams } = machine;
  const target = operands[operator === "" ? 0 : 1];
  const source = operator === "" ? undefined : compiler.before(compiler.text(operands[0]!), [target]);
  const place = target && compiler.place(target);
  const { load, store } = compiler.temporary<number>();
  const accept = (record: string | number | undefined): undefined => {
    commit(machine.budget);
    const destination = place?.();
    if (typeof record !== "string") return store(record ?? 0);
    if (destination) destination.set(new InputText(record));
    else machine.record.load(record);
    return store(1);
  };
  compiler.emit(() => {
    const name = source?.();
    if (name === undefined && machine.phase.endsWith("FILE"))
      throw new Failure(`non-redirected \`getline' invalid inside \`${machine.phase}' rule`);
    const record = name === undefined ? input.take() : streams.take(operator, name);
    if (record !== undefined) return accept(record);
    return storeResult<string | number | undefined>(
      name === undefined ? input.read() : streams.read(operator, name),
      accept,
    );
  });
  return load;
}
