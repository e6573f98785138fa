import type { CompiledScript } from "@x/interpreter";
import { compileStatement, Jump, type ShellState, type Step, succeed, withStep } from "@x/interpreter/internal";
import type { Task } from "@x/kernel";
import type { Case, Command, FunctionDefinition, Group, Statement } from "@x/parser";
import { Flow } from "./flow.ts";
import { compileAt, Fragments, parseStatement, standIn, wordFor } from "./fragments.ts";
import { Loop } from "./loop.ts";
import type { Argument, Block, TranslatedScript, VariableValue } from "./module.ts";

/** Joins a module to the runtime that it calls, for a session to run as it would the source. */
export function link(script: TranslatedScript): CompiledScript {
  return { source: script.source, run: (shell: ShellState) => runTranslated(shell, script) };
}

function* runTranslated(shell: ShellState, script: TranslatedScript): Task<number> {
  shell.budget.require("maxScriptSize", script.source.length);
  shell.budget.require("maxCallDepth", shell.callDepth + 1);
  shell.callDepth++;
  try {
    return yield* runBlock(new Flow(shell, new Fragments(), script.lines), script.main as Block);
  } finally {
    shell.callDepth--;
  }
}

function* runBlock(flow: Flow, block: Block): Task<number> {
  const { shell } = flow;
  const { loopDepth } = shell;
  try {
    yield* block(new Runtime(flow));
    return flow.jump < 0 ? flow.jump : shell.status;
  } finally {
    shell.loopDepth = loopDepth;
  }
}

/**
 * What a translated module calls `sh`. Each command becomes an ordinary compiled step, and so meets the gate, the
 * limits, traps and options as it would in a script. A command gives whether it succeeded.
 */
export class Runtime {
  readonly #flow: Flow;

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** Names the line of the source that the next call comes from. */
  at(line: number): this {
    this.#flow.moveTo(line);
    return this;
  }

  variable(name: string): VariableValue {
    return { variable: name };
  }

  call(...argv: Argument[]): Task<boolean> {
    return this.#simple(argv.map(wordFor).join(" "));
  }

  set(name: string, value: Argument): Task<boolean> {
    return this.#simple(`${name}=${wordFor(value)}`);
  }

  /** One statement of bash. */
  run(text: string): Task<boolean> {
    return this.#compiled(text, compileStatement);
  }

  /** Calls `break`, `continue`, `return` or `exit`, and tells whether it did what its name says. */
  *jumps(name: "break" | "continue" | "return" | "exit", ...args: Argument[]): Task<boolean> {
    const flow = this.#flow;
    if (flow.jump < 0) return false;
    yield* this.call(name, ...args);
    return flow.jump === Jump[name];
  }

  /** Sets `$?` where no branch was taken. */
  succeed(): Task<boolean> {
    return this.#perform(succeed);
  }

  /** Runs commands where a failure is an answer, and so neither `errexit` nor the `ERR` trap applies. */
  *test(commands: Task<unknown> | (() => Task<void>)): Task<boolean> {
    const flow = this.#flow;
    const { shell } = flow;
    const { testing } = shell;
    shell.testing++;
    try {
      yield* typeof commands === "function" ? commands() : commands;
    } finally {
      shell.testing = testing;
    }
    return flow.jump === 0 && shell.status === 0;
  }

  /** `!`. A `compound` command has no status of its own to shield, only that of the commands in it. */
  *not(commands: Task<unknown> | (() => Task<void>), kind?: "compound"): Task<boolean> {
    const { shell } = this.#flow;
    const { testing, negatedAt } = shell;
    if (shell.options.errexit) shell.testing++;
    else if (!kind) shell.negatedAt = shell.callDepth;
    try {
      yield* typeof commands === "function" ? commands() : commands;
    } finally {
      Object.assign(shell, { testing, negatedAt });
    }
    if (this.#flow.jump < 0) return false;
    shell.status = Number(shell.status === 0);
    return shell.status === 0;
  }

  loop(): Loop {
    return new Loop(this.#flow);
  }

  /** The index of the first clause of a `case` whose patterns match, or -1. It leaves `$?` for that clause to see. */
  *match(subject: string, ...clauses: string[]): Task<number> {
    const flow = this.#flow;
    const text = `case ${subject} in ${clauses.map((patterns) => `(${patterns}) ;;`).join(" ")} esac`;
    const step = flow.fragments.once(flow.shell, text, flow.line, compileMatch);
    return Math.max(0, yield* flow.perform(step)) - 1;
  }

  /** Defines the function that `text` spells, with native code for its body. `declare -f` shows the text. */
  define(text: string, body: Block): Task<boolean> {
    return this.#compiled(text, (node: FunctionDefinition) =>
      compileStatement({ ...node, body: withStep(node.body, this.#stepOf(body)) }),
    );
  }

  subshell(body: Block): Task<boolean> {
    const group = this.#standIn(body);
    const { start, end, line } = group;
    return this.#statement({ type: "Subshell", start, end, line, body: [group], redirections: [] });
  }

  /** `{ body; } REDIRECTIONS` */
  redirect(redirections: string, body: Block): Task<boolean> {
    const { shell, fragments, line } = this.#flow;
    const group = fragments.once(shell, `{ :; } ${redirections}`, line, (node: Group) => node);
    return this.#statement({ ...group, body: [this.#standIn(body)] });
  }

  /** A stage of a pipeline that is left as bash. */
  stage(text: string): Command {
    return parseStatement(this.#flow.shell, text, this.#flow.line) as Command;
  }

  pipeline(...stages: (Command | Block)[]): Task<boolean> {
    const commands = stages.map((stage) => (typeof stage === "function" ? this.#standIn(stage) : stage));
    const operators = commands.slice(1).map(() => "|" as const);
    return this.#statement({ type: "Pipeline", start: 0, end: 0, commands, operators, negated: false });
  }

  #simple(text: string): Task<boolean> {
    const { line } = this.#flow;
    return this.#compiled(text, (node) => compileAt(node, line));
  }

  #compiled<Node extends Statement>(text: string, compile: (node: Node) => Step): Task<boolean> {
    const { shell, fragments, line } = this.#flow;
    return this.#perform(fragments.once(shell, text, line, compile));
  }

  #statement(node: Statement): Task<boolean> {
    return this.#perform(compileStatement(node));
  }

  *#perform(step: Step): Task<boolean> {
    return (yield* this.#flow.perform(step)) === 0;
  }

  #stepOf(block: Block): Step {
    const { fragments } = this.#flow;
    return (shell) => runBlock(new Flow(shell, fragments), block);
  }

  #standIn(block: Block): Group {
    return standIn(this.#stepOf(block), this.#flow.line);
  }
}

/** A `case` whose result is the number of the clause that matched, counted from 1. */
function compileMatch(node: Case): Step {
  const clauses = node.clauses.map((clause, index) => ({ ...clause, body: [standIn(() => index + 1, node.line)] }));
  return compileStatement({ ...node, clauses });
}
