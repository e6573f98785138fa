import { Budget, type Limits, nameOf, parentOf } from "@x/kernel";
import {
  type Assignment,
  CommandReader,
  type CompoundCommand,
  type Condition,
  type Node,
  ParseError,
  type SimpleCommand,
  type Statement,
  type Word,
} from "@x/parser";
import { divertsScript, scriptOnInput } from "../static/calls.ts";
import { describers } from "./commands/table.ts";
import { matchesOf } from "./globs.ts";
import { redirect } from "./redirections.ts";
import type { Disk } from "./scene.ts";
import { State } from "./state.ts";
import { type Director, type Step, StepScene } from "./step.ts";
import { anyWord, known, textOf, type Value } from "./values.ts";
import { type Expanding, evaluate, judgeArithmetic } from "./words.ts";

export interface Ground {
  readonly limits: Limits;
  readonly cwd: string | undefined;
  readonly disk: Disk | undefined;
  /** Whether the session has a function or an alias of this name. */
  isDefined(name: string): boolean;
}

/** The text that is being followed. For one that a command was given, `line` is that command's. */
interface Source {
  readonly text: string;
  readonly line?: number;
}

type Context = Expanding & { readonly step: Step };

const maxDepth = 8;

/** Follows a script through every branch without running it, and notes what each step may do. */
export class Follower {
  readonly steps: Step[] = [];
  readonly #ground: Ground;
  readonly #budget: Budget;
  readonly #defined = new Set<string>();
  #source: Source = { text: "" };
  #isDiverted = false;
  /** How many wrappers and loops are open. */
  #depth = 0;

  constructor(ground: Ground) {
    this.#ground = ground;
    this.#budget = new Budget(ground.limits);
  }

  /** Reads as far as the text parses, and returns the error that ended it, if any did. */
  read(source: Source, state: State): ParseError | undefined {
    const outer = this.#source;
    this.#source = source;
    try {
      const reader = new CommandReader(source.text, { limits: this.#ground.limits });
      for (let line = reader.next(); line; line = reader.next()) this.#list(line, state);
      return undefined;
    } catch (error) {
      if (error instanceof ParseError) return error;
      throw error;
    } finally {
      this.#source = outer;
    }
  }

  #list(statements: readonly Statement[], state: State): void {
    for (const statement of statements) this.#statement(statement, state);
  }

  #statement(node: Statement, state: State): void {
    switch (node.type) {
      case "SimpleCommand":
        this.#simple(node, state);
        break;
      case "Background":
        this.#open(node, lineOf(node), state).scene.cautions("it leaves a job running");
        this.#statement(node.body, state.fork());
        break;
      case "Pipeline":
        if (this.#source.text.startsWith("!(", node.start))
          this.#open(node, lineOf(node), state).scene.doubts("with extglob, !(…) is a pattern");
        // With `lastpipe` the last command runs in this shell, and `!` turns around what `&&` may assume.
        for (const command of node.commands.slice(0, -1)) this.#statement(command, state.fork());
        state.perhaps((branch) => this.#list(node.commands.slice(-1), branch), true);
        break;
      case "AndOr":
        this.#chain(node.operands, node.operators, state);
        break;
      case "FunctionDefinition":
        this.#defined.add(node.name);
        this.#open(node, node.line, state).scene.cautions("a function changes what a name means");
        this.#statement(node.body, new State(undefined).fork(false));
        break;
      case "Coprocess":
        this.#open(node, node.line, state).scene.cautions("it starts a coprocess");
        this.#statement(node.body, state.fork(false));
        break;
      default: {
        const context = this.#open(node, node.line, state);
        const mayFail = node.redirections.map((one) => redirect(one, context)).includes(true);
        if (mayFail) state.perhaps((branch) => this.#compound(node, this.#open(node, node.line, branch)), true);
        else this.#compound(node, context);
      }
    }
  }

  /** After `&&` all that came before has run, as long as there has been no `||`. */
  #chain([first, ...rest]: readonly Statement[], operators: readonly string[], state: State): void {
    const joined = [...operators, "||"].indexOf("||");
    this.#statement(first!, state);
    state.perhaps((branch) => this.#list(rest.slice(0, joined), branch));
    for (const operand of rest.slice(joined)) state.perhaps((branch) => this.#statement(operand, branch));
  }

  #compound(node: CompoundCommand, context: Context): void {
    const { state, scene } = context;
    const branch = (body: readonly Statement[]): void => state.perhaps((inner) => this.#list(body, inner));
    switch (node.type) {
      case "Group":
        this.#list(node.body, state);
        break;
      case "Subshell":
        this.#list(node.body, state.fork());
        break;
      case "If":
        for (const { condition, body } of node.branches) branch([...condition, ...body]);
        branch(node.otherwise ?? []);
        break;
      case "Case":
        for (const word of [node.subject, ...node.clauses.flatMap(({ patterns }) => patterns)])
          evaluate(word, context, false);
        for (const { body } of node.clauses) branch(body);
        break;
      case "While":
        this.#loop(context, (inner) => this.#list([...node.condition, ...node.body], inner));
        break;
      case "For":
      case "Select": {
        const values = node.words?.map((word) => evaluate(word, context));
        const isKnown = node.type === "For" && values?.length && values.every(({ choices }) => choices);
        const each = {
          ...anyWord(`$${node.name}`),
          choices: isKnown ? values.flatMap((one) => one.choices!) : undefined,
        };
        if (each.choices?.length === 1) each.prefix = each.choices[0]!;
        this.#loop(context, (inner) => {
          this.#open(node, node.line, inner).scene.assigns(node.name, each);
          this.#list(node.body, inner);
        });
        break;
      }
      case "ArithmeticFor":
        for (const part of [node.initial, node.condition, node.step])
          evaluate({ ...part, type: "Word" }, context, false);
        judgeArithmetic(undefined, scene);
        this.#loop(context, (inner) => this.#list(node.body, inner));
        break;
      case "ArithmeticCommand":
        evaluate({ ...node.expression, type: "Word" }, context, false);
        judgeArithmetic(node.expression.text, scene);
        break;
      case "ConditionalCommand":
        this.#condition(node.condition, context);
        break;
    }
  }

  /** A first pass learns what a turn changes, which the next turn must not rely on. */
  #loop({ state, scene }: Context, turn: (state: State) => void): void {
    const { length } = this.steps;
    if (this.#depth++ >= maxDepth) scene.doubts("it is nested too deeply");
    else {
      state.perhaps(turn);
      this.steps.length = length;
    }
    state.perhaps(turn);
    this.#depth--;
  }

  #condition(node: Condition, context: Context): void {
    if (node.type === "LogicalTest") for (const side of [node.left, node.right]) this.#condition(side, context);
    else if (node.type === "NegatedTest" || node.type === "GroupedTest") this.#condition(node.operand, context);
    else
      for (const word of node.type === "UnaryTest" ? [node.operand] : [node.left, node.right]) {
        const value = evaluate(word, context, false);
        const isNumber = /^"?\$[?#]"?$/.test(word.text);
        if (/^-(v|R|eq|ne|lt|le|gt|ge)$/.test(node.operator) && !isNumber)
          judgeArithmetic(textOf(value), context.scene);
      }
  }

  #simple(node: SimpleCommand, state: State): void {
    const context = this.#open(node, node.line, state);
    const { step, scene } = context;
    const argv = node.words.map((word) => (word.type === "Word" ? evaluate(word, context) : declared(word, context)));
    const mayFail = node.redirections.map((one) => redirect(one, context)).includes(true);
    const isReading = textOf(argv[0]) === "read" && node.assignments.every(({ name }) => name === "IFS");
    for (const assignment of node.assignments) {
      const { name } = assignment;
      const value = assigned(assignment, context);
      // Words that all expand to nothing leave the assignments to this shell.
      if (argv.every(({ isMany }) => isMany)) scene.assigns(name, mayFail || argv.length > 0 ? undefined : value);
      else if (!isReading) scene.exports(name, value);
    }
    const isBare = argv.length === 0;
    if (isBare && node.redirections.length > 0) scene.cautions("shells differ on a redirection without a command");
    if (isBare) return;
    const isPlain = !mayFail && (node.assignments.length === 0 || isReading);
    if (
      node.assignments.length > 1 &&
      node.assignments.some(({ value }) => value.type !== "Word" || value.text.includes("$"))
    )
      scene.cautions("one assignment may use another");
    if (isPlain) this.#call(step, argv, state);
    else state.perhaps((branch) => this.#call(step, argv, branch), true);
  }

  #call(step: Step, [first, ...args]: readonly Value[], state: State): void {
    const path = textOf(first);
    const isSystem = path !== undefined && ["/bin", "/usr/bin"].includes(parentOf(path));
    const name = isSystem ? nameOf(path) : path;
    const shadowed = path !== undefined && (this.#defined.has(path) || this.#ground.isDefined(path));
    Object.assign(step, { argv: [name === undefined ? first : known(name), ...args], shadowed });
    const { scene } = this.#contextOf(step, isSystem ? state.fork() : state);
    const describe = shadowed || name === undefined ? undefined : describers.get(name);
    if (name === "alias") for (const { prefix } of args) this.#defined.add(prefix.split("=", 1)[0]!);

    if (this.#depth++ >= maxDepth * 2) scene.doubts("it is nested too deeply");
    else if (describe) describe(args, scene);
    else if (shadowed && !this.#ground.isDefined(path)) scene.cautions("it calls a function");
    else scene.doubts(name === undefined ? "its name is made at run time" : `what ${name} does is not declared`);
    this.#depth--;
    if (shadowed || name === undefined || /^(source|\.|pushd|popd)$/.test(name)) state.forget();
    this.#isDiverted ||= name !== undefined && divertsScript(name, args.length);
  }

  #open(node: Node, line: number, state: State): Context {
    const certain = state.isCertain && !this.#isDiverted;
    const step = { node, line: this.#source.line ?? line, argv: [], certain, shadowed: false, effects: [] };
    this.steps.push(step);
    return this.#contextOf(step, state);
  }

  #contextOf(step: Step, state: State): Context {
    const { disk } = this.#ground;
    const scene = new StepScene(step.effects, state, disk, (current) => this.#director(step, current, scene));
    return {
      step,
      scene,
      state,
      source: this.#source.text,
      follow: ({ body, start, end }) => {
        // bash reads a substitution twice, and has erred about where these end.
        if (/<<|#|\bcase\b/.test(this.#source.text.slice(start, end)))
          scene.cautions("a substitution holds a here-document, a comment or a case");
        this.#list(body, state.fork(false));
      },
      matchesOf: (pattern) =>
        disk && state.cwd !== undefined
          ? matchesOf(pattern, state.cwd, disk, this.#budget, (directory) => scene.lists(known(directory)))
          : undefined,
    };
  }

  #director({ node, line }: Step, state: State, scene: StepScene): Director {
    const input = (): string | undefined => scriptOnInput(node as SimpleCommand);
    return {
      input,
      runs: (argv, where) => {
        if (argv.length === 0) return;
        const inner = where === "here" ? state : state.fork(where === undefined && state.isCertain);
        this.#call(this.#open(node, line, inner).step, argv, inner);
      },
      interprets: (given, where) => {
        const text = given ?? input();
        if (given === undefined) scene.cautions("a shell and its commands share one input");
        const inner = where === "here" ? state : new State(state.cwd).fork(state.isCertain);
        if (text === undefined || this.read({ text, line }, inner))
          scene.doubts("its script is not in sight, or is malformed");
      },
    };
  }
}

function assigned({ subscript, append, value }: Assignment, context: Expanding): Value {
  const words = value.type === "Word" ? [value] : value.elements.map((element) => element.value);
  const subscripts = [subscript, ...(value.type === "Word" ? [] : value.elements.map((element) => element.subscript))];
  for (const word of subscripts.filter((one): one is Word => one !== undefined)) {
    evaluate(word, context, false);
    judgeArithmetic(word.text, context.scene);
  }
  const values = words.map((word) => evaluate(word, context, value.type !== "Word"));
  if (subscript || append || value.type !== "Word") context.scene.cautions("it makes an array, or adds to a variable");
  return subscript || append || value.type !== "Word" ? anyWord("…") : values[0]!;
}

/** An argument of `export` and its kin, as one word. */
function declared(assignment: Assignment, context: Expanding): Value {
  const { written, choices, prefix } = assigned(assignment, context);
  const head = `${assignment.name}=`;
  return { written: head + written, choices: choices?.map((text) => head + text), prefix: head + prefix };
}

function lineOf(node: Statement | undefined): number {
  if (node?.type === "Background") return lineOf(node.body);
  if (node?.type === "AndOr") return lineOf(node.operands[0]);
  return node?.type === "Pipeline" ? lineOf(node.commands[0]) : (node?.line ?? 1);
}
