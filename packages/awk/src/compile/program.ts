import { halt, type Machine } from "../runtime/machine.ts";
import { type FunctionDefinition, type Program, ProgramError, type Rule } from "../syntax/tree.ts";
import { compileWait } from "./calls.ts";
import { StatementCompiler } from "./statements.ts";

function declare(machine: Machine, { name, at, parameters }: FunctionDefinition): void {
  const { routines, variables, process } = machine;
  if (routines.has(name) || variables.reserved.has(name))
    throw new ProgramError(`function name \`${name}' previously defined`, at);
  const seen = new Set([name]);
  for (const parameter of parameters) {
    if (seen.has(parameter) || variables.reserved.has(parameter)) {
      throw new ProgramError(`function \`${name}': cannot use \`${parameter}' as a parameter: the name is taken`, at);
    }
    seen.add(parameter);
  }
  routines.set(name, { address: halt, parameters: parameters.map((parameter) => ({ name: parameter, process })) });
}

function compileRule(compiler: StatementCompiler, { patterns: [first, last], body }: Rule): void {
  const end = compiler.label();
  compiler.resetTemporaries();
  compiler.position = first?.at ?? body.at;
  if (first && last) {
    let active = false;
    const inside = compiler.label();
    compiler.jumpIf(() => active, true, inside);
    compiler.jumpIf(compiler.condition(first), false, end);
    compiler.mark(inside);
    const closes = compiler.condition(last);
    compiler.emit(() => {
      active = !closes();
    });
  } else if (first) compiler.jumpIf(compiler.condition(first), false, end);
  compiler.statement(body);
  compiler.mark(end);
}

/** The rules, then the step that fetches a record and goes back to them. It waits only once for each chunk of input. */
function compileMainLoop(compiler: StatementCompiler, rules: readonly Rule[]): void {
  const { input } = compiler.machine;
  compiler.jump(compiler.nextRecord);
  const top = compiler.address;
  const begin = (text: string | undefined): number | undefined => {
    if (text === undefined) return undefined;
    input.load(text);
    return top;
  };
  for (const rule of rules) compileRule(compiler, rule);
  compiler.mark(compiler.nextRecord);
  compiler.emit(() => begin(input.take()));
  const awaited = compileWait(compiler, () => input.read());
  compiler.emit(() => begin(awaited()));
}

/** Fills a machine with a program's code. Throws a `ProgramError`. */
export function compileProgram(machine: Machine, program: Program): void {
  const compiler = new StatementCompiler(machine);
  for (const definition of program.functions) declare(machine, definition);
  const readsInput = program.rules.some(({ phase }) => phase !== "BEGIN");
  for (const phase of ["BEGIN", "BEGINFILE", "main", "ENDFILE", "END"] as const) {
    const rules = program.rules.filter((rule) => rule.phase === phase);
    if (phase === "main" ? !readsInput : rules.length === 0) continue;
    compiler.phase = phase;
    machine.entries.set(phase, compiler.address);
    if (phase === "main") compileMainLoop(compiler, rules);
    else for (const rule of rules) compileRule(compiler, rule);
    compiler.emit(() => halt);
  }
  compiler.phase = undefined;
  for (const { name, parameters, body } of program.functions) {
    machine.routines.get(name)!.address = compiler.address;
    compiler.parameters = parameters;
    compiler.resetTemporaries();
    compiler.statement(body);
    compiler.emit(() => machine.leave(undefined));
  }
}
