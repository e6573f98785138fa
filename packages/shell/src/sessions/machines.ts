import type { SessionState } from "@x/interpreter";
import type { FileSystem, Network } from "@x/kernel";
import type { Rule } from "@x/permit";
import type { Machine } from "../invocation.ts";
import { LateOutput } from "../output/late-output.ts";

/** What a shell remembers, apart from its files. */
export interface SessionMemory {
  readonly state: SessionState | undefined;
  readonly learnt: readonly Rule[];
}

export function memoryOf({ session, permit }: Machine): SessionMemory {
  return { state: session.save(), learnt: permit?.learnt ?? [] };
}

/** A machine with the same configuration as another, and with no process yet. */
export function deriveMachine(
  machine: Machine,
  fileSystem: FileSystem,
  { state, learnt }: SessionMemory,
  network?: Network,
): Machine {
  const kernel = machine.kernel.derive(fileSystem, network);
  const permit = machine.permit?.fork();
  if (permit && learnt !== permit.learnt) permit.learnt = learnt;
  return { ...machine, kernel, session: machine.session.derive(kernel, state), permit, lateOutput: new LateOutput() };
}

export function stopMachine({ kernel, session }: Machine): void {
  kernel.dispose();
  session.dispose();
}
