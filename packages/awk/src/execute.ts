import { type Process, SystemError, type Task } from "@x/kernel";
import { Failure, UsageFailure, warn } from "@x/utility";
import { compileProgram } from "./compile/program.ts";
import { assignArgument } from "./io/main-input.ts";
import { Exit, Machine, type MachineSettings } from "./runtime/machine.ts";
import { parseProgram } from "./syntax/grammar.ts";
import type { Source } from "./syntax/source.ts";
import { type Phase, ProgramError } from "./syntax/tree.ts";

export interface Invocation extends MachineSettings {
  readonly source: Source;
  /** Each is `name=value`. */
  readonly assignments: readonly string[];
  readonly operands: readonly string[];
}

function* runUntilExit(machine: Machine, phases: readonly Phase[]): Task<void> {
  try {
    for (const phase of phases) yield* machine.runPhase(phase);
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
  }
}

function* run(machine: Machine, { assignments, operands }: Invocation): Task<void> {
  const { variables, process } = machine;
  variables
    .named("ARGV")
    .array()
    .fill([process.name, ...operands], 0);
  variables.named("ARGC").set(operands.length + 1);
  for (const assignment of assignments) {
    if (!assignArgument(machine, assignment))
      throw new UsageFailure(`\`${assignment}' argument to \`-v' not in \`var=value' form`);
  }
  yield* machine.reportWarnings();
  yield* runUntilExit(machine, ["BEGIN", "main"]);
  yield* machine.input.finishEdit();
  yield* runUntilExit(machine, ["END"]);
}

/** Compiles and runs a program, and gives its exit status. What it wrote before a fatal error is kept. */
export function* execute(process: Process, invocation: Invocation): Task<number> {
  const { source } = invocation;
  const machine = new Machine(process, source, invocation);
  try {
    compileProgram(machine, yield* parseProgram(source.text, process.budget));
    yield* run(machine, invocation);
  } catch (error) {
    if (error instanceof ProgramError) {
      for (const line of source.point(error.at, error.message)) yield* warn(process, line);
      return 1;
    }
    if (error instanceof UsageFailure || !(error instanceof Failure || error instanceof SystemError)) throw error;
    yield* machine.streams.flushAll();
    yield* warn(process, error.message);
    machine.status = 2;
  }
  yield* machine.reportWarnings();
  yield* machine.streams.closeAll();
  return machine.status;
}
