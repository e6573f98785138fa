// The parts from which another package can make a `CompiledScript`. They change with the interpreter.
export { arithmeticFailed } from "./compile/arithmetic.ts";
export { succeed } from "./compile/lists.ts";
export { announceRound, compileLoopArithmetic, compileWordLoop, setLoopVariable } from "./compile/loops.ts";
export { compileStatement, withStep } from "./compile/statements.ts";
export { goesOnAfter } from "./run/source.ts";
export { reportFailure } from "./run/subshell.ts";
export { Jump, type Step } from "./shell/outcome.ts";
export type { ShellState } from "./shell/state.ts";
