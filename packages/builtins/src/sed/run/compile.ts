import { andThen, done, isLong, type Task } from "@x/kernel";
import { splitBytes } from "@x/pattern";
import { copyBytes, readText } from "@x/utility";
import type { Action, Instruction, Jump, Program, Substitution, TextAction } from "../syntax/program.ts";
import { compileAddress, Range, type Test } from "./addresses.ts";
import { writeListing } from "./listing.ts";
import { endOfCycle, goTo, type Machine, type Step } from "./machine.ts";
import type { Output } from "./output.ts";
import { loopTo, plainCommands, printFirstLine, printUnlessQuiet } from "./plain-commands.ts";
import { compileSubstitution } from "./substitute.ts";
import { compileTransliteration } from "./transliterate.ts";

export interface CompiledProgram {
  /** One for each instruction, and a last one that ends the cycle. */
  readonly steps: readonly Step[];
  /** To be reset for each separate file. */
  readonly ranges: readonly Range[];
}

/** Where an instruction stands, and what it has been given. */
interface Site {
  readonly next: number;
  readonly last: number;
  readonly range: Range | undefined;
  /** The file of `w`, `W` or the `w` flag. */
  readonly output: Output | undefined;
}

/** Turns instructions into closures. The files that they write to are opened and emptied now. */
export function* compile({ instructions }: Program, machine: Machine): Task<CompiledProgram> {
  const steps: Step[] = [];
  const ranges: Range[] = [];
  for (let index = 0; index < instructions.length; index++) {
    const instruction = instructions[index]!;
    const { selection, action } = instruction;
    const range = selection.from && selection.to && new Range(selection.from, selection.to);
    const file = action.name === "s" || action.name === "w" || action.name === "W" ? action.file : undefined;
    const output = file === undefined ? undefined : yield* machine.sideFiles.output(file);
    steps.push(compileInstruction(instruction, { next: index + 1, last: instructions.length, range, output }));
    if (range) ranges.push(range);
  }
  steps.push(endCycle);
  return { steps, ranges };
}

function endCycle(machine: Machine): number | Task<number> {
  return andThen(printUnlessQuiet(machine), goTo, endOfCycle);
}

function compileInstruction({ selection, action }: Instruction, site: Site): Step {
  const { from, to, negated } = selection;
  const { next, range } = site;
  const act = compileAction(action, site);
  const otherwise = action.name === "{" ? action.target : next;
  if (!from) return negated ? () => otherwise : act;
  const test: Test = range ? (machine) => range.includes(machine) : compileAddress(from);
  // The test cannot be made again once the action has begun: a range has moved on, and `//` may mean another regex.
  const actOnce: Step = (machine) => (isLong(machine.pattern) ? machine.runPatiently(act) : act(machine));
  const step: Step = (machine) => (test(machine) === negated ? otherwise : actOnce(machine));
  if (from.kind !== "last" && to?.kind !== "last") return step;
  // Only `$` looks ahead, so that any other script answers a line before the next one comes.
  return (machine) =>
    machine.input.ready || machine.input.ended ? step(machine) : andThen(machine.fill(), goTo, next - 1);
}

function compileAction(action: Action, site: Site): Step {
  const { next, last, output } = site;
  switch (action.name) {
    case "s":
      return compileSubstitute(action, site);
    case "y":
      return compileTransliteration(action.mapping, next);
    case "{":
    case "b":
    case "t":
    case "T":
      return compileJump(action, next);
    case "a":
    case "i":
    case "c":
    case "e":
      return compileText(action, site);
    case "q":
    case "Q":
      return (machine) => {
        machine.exit = { status: action.number ?? 0, silent: action.name === "Q" };
        return machine.exit.silent ? endOfCycle : last;
      };
    case "l":
      return ({ pattern, settings, output }) =>
        andThen(writeListing(pattern, action.number ?? settings.lineLength, output), goTo, next);
    case "r":
      return (machine) => enqueue(machine, action, next);
    case "prepend":
      return (machine) => andThen(machine.sideFiles.copy(action.file, machine.output), goTo, next);
    case "R":
      return (machine) => andThen(enqueueLine(machine, action.file), goTo, next);
    case "w":
      return (machine) => andThen(machine.print(output), goTo, next);
    case "W":
      return (machine) => andThen(printFirstLine(machine, output!), goTo, next);
    default:
      return plainCommands[action.name](next);
  }
}

function compileJump({ name, target }: Jump, next: number): Step {
  if (name === "{") return () => next;
  const jump: Step = target < next ? (machine) => loopTo(machine, target) : () => target;
  if (name === "b") return jump;
  return (machine) => {
    const taken = machine.replaced === (name === "t");
    machine.replaced = false;
    return taken ? jump(machine) : next;
  };
}

function compileText({ name, text }: TextAction, { next, range }: Site): Step {
  const line = text.slice(0, -1);
  const insert = ({ output }: Machine): Task<void> => (text === "" ? done : output.line(line));
  switch (name) {
    case "a":
      return (machine) => enqueue(machine, text, next);
    case "i":
      return (machine) => andThen(insert(machine), goTo, next);
    case "c":
      return (machine) => andThen(range?.active ? done : insert(machine), goTo, endOfCycle);
    case "e":
      return (machine) => andThen(text === "" ? evaluate(machine) : runCommand(machine, line), goTo, next);
  }
}

function compileSubstitute(action: Substitution, { next, output }: Site): Step {
  const substitute = compileSubstitution(action);
  const { effects } = action;
  if (effects.length > 0 || output) {
    return (machine) => (substitute(machine) ? andThen(applyEffects(machine, effects, output), goTo, next) : next);
  }
  return (machine) => {
    substitute(machine);
    return next;
  };
}

function* applyEffects(machine: Machine, effects: Substitution["effects"], output: Output | undefined): Task<void> {
  for (const effect of effects) yield* effect === "p" ? machine.print() : evaluate(machine);
  if (output) yield* machine.print(output);
}

function enqueue(machine: Machine, item: string | { readonly file: string }, next: number): number {
  machine.append(item);
  return next;
}

function* enqueueLine(machine: Machine, file: string): Task<void> {
  const line = yield* machine.sideFiles.nextLine(file);
  if (line !== undefined) machine.append(line);
}

function* runCommand({ sideFiles, output }: Machine, command: string): Task<void> {
  yield* output.endLine();
  yield* sideFiles.pipeFrom(command, (input) => copyBytes(input, output));
}

/** Runs the pattern space as a command, and puts the output in its place. */
function* evaluate(machine: Machine): Task<void> {
  const { delimiter, bytewise } = machine.settings;
  yield* machine.output.endLine();
  const text = yield* machine.sideFiles.pipeFrom(machine.pattern, (input) => readText(machine.process, input));
  const line = text.endsWith(delimiter) ? text.slice(0, -1) : text;
  machine.pattern = bytewise ? splitBytes(line) : line;
}
