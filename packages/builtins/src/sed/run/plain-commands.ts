import { andThen, done, type Task, turn } from "@x/kernel";
import type { PlainName } from "../syntax/program.ts";
import { endOfCycle, goTo, type Machine, type Step } from "./machine.ts";
import type { Output } from "./output.ts";

/** The commands that take no argument. Each makes its step from the index of the next one. */
export const plainCommands: Readonly<Record<PlainName, (next: number) => Step>> = {
  "=": (next) => (machine) => andThen(machine.output.line(String(machine.input.number)), goTo, next),
  d: () => () => endOfCycle,
  D: () => deleteFirstLine,
  F: (next) => (machine) => andThen(machine.output.line(machine.input.name), goTo, next),
  g: (next) => (machine) => {
    machine.pattern = machine.hold;
    machine.patternTerminated = machine.holdTerminated;
    return next;
  },
  G: (next) => (machine) => {
    machine.pattern = machine.join(machine.pattern, machine.hold);
    machine.patternTerminated = machine.holdTerminated;
    return next;
  },
  h: (next) => (machine) => {
    machine.hold = machine.pattern;
    machine.holdTerminated = machine.patternTerminated;
    return next;
  },
  H: (next) => (machine) => {
    machine.hold = machine.join(machine.hold, machine.pattern);
    machine.holdTerminated = machine.patternTerminated;
    return next;
  },
  n: (next) => (machine) => readNextLine(machine, next),
  N: (next) => (machine) =>
    machine.input.ready && !machine.hasAppended ? appendLine(machine, next) : awaitAndAppendLine(machine, next),
  p: (next) => (machine) => andThen(machine.print(), goTo, next),
  P: (next) => (machine) => andThen(printFirstLine(machine, machine.output), goTo, next),
  x: (next) => (machine) => {
    const { pattern, patternTerminated } = machine;
    machine.pattern = machine.hold;
    machine.patternTerminated = machine.holdTerminated;
    machine.hold = pattern;
    machine.holdTerminated = patternTerminated;
    return next;
  },
  z: (next) => (machine) => {
    machine.pattern = "";
    return next;
  },
};

export function printUnlessQuiet(machine: Machine): Task<void> {
  return machine.settings.quiet ? done : machine.print();
}

export function printFirstLine(machine: Machine, output: Output): Task<void> {
  const end = firstLineEnd(machine);
  return end < 0 ? machine.print(output) : output.line(machine.pattern.slice(0, end));
}

function firstLineEnd({ pattern, settings, budget }: Machine): number {
  const end = pattern.indexOf(settings.delimiter);
  budget.charge((end < 0 ? pattern.length : end) >> 6);
  return end;
}

/** Jumps backwards, which is one round of a loop that the script wrote. */
export function loopTo(machine: Machine, target: number): number | Task<number> {
  const { budget, rounds, input } = machine;
  rounds.count = rounds.line === input.number ? rounds.count + 1 : 1;
  rounds.line = input.number;
  if (rounds.count > budget.limits.maxSedRounds) budget.exceed("maxSedRounds");
  return budget.iterate() ? takeTurn(target) : target;
}

function* takeTurn(target: number): Task<number> {
  yield turn;
  return target;
}

function deleteFirstLine(machine: Machine): number | Task<number> {
  const end = firstLineEnd(machine);
  if (end < 0) return endOfCycle;
  machine.pattern = machine.pattern.slice(end + 1);
  return loopTo(machine, 0);
}

function* readNextLine(machine: Machine, next: number): Task<number> {
  yield* printUnlessQuiet(machine);
  if (!machine.input.ready && !(yield* machine.fill())) return endOfCycle;
  if (machine.hasAppended) yield* machine.writeAppended();
  machine.pattern = machine.takeLine();
  return next;
}

function appendLine(machine: Machine, next: number): number {
  machine.pattern = machine.join(machine.pattern, machine.takeLine());
  return next;
}

function* awaitAndAppendLine(machine: Machine, next: number): Task<number> {
  if (yield* machine.fill()) {
    yield* machine.writeAppended();
    return appendLine(machine, next);
  }
  if (!machine.settings.posix) yield* printUnlessQuiet(machine);
  return endOfCycle;
}
