import { literalValue } from "@x/expand";
import { type Limits, nameOf, parentOf } from "@x/kernel";
import { CommandReader, ParseError, type SimpleCommand, type Statement, walk } from "@x/parser";

/** A command in a script, as far as its text tells. */
export interface Call {
  /** The words before the first that needs expanding. */
  readonly argv: readonly string[];
  /** Whether that is all of them. */
  readonly complete: boolean;
  /** Whether every run of the script gets here. */
  readonly certain: boolean;
  /** Whether a function or an alias may have its name. */
  readonly shadowed: boolean;
  readonly line: number;
  readonly node: SimpleCommand;
}

/** After one of these, the text no longer tells what runs next, or what a name means. */
const diverting = new Set(["exit", "exec", "kill", "source", ".", "eval", "hash", "enable"]);
const maxWrapping = 8;

export function divertsScript(name: string, argumentCount: number): boolean {
  return diverting.has(name) && !(name === "exec" && argumentCount === 0);
}

/** Finds the commands in a script, and in the literal scripts that it hands to a shell. */
export class CallFinder {
  readonly calls: Call[] = [];
  syntaxError: ParseError | undefined;
  readonly #limits: Limits;
  readonly #isDefined: (name: string) => boolean;
  readonly #defined = new Set<string>();
  #diverted = false;

  constructor(limits: Limits, isDefined: (name: string) => boolean) {
    this.#limits = limits;
    this.#isDefined = isDefined;
  }

  /** Reads as far as the text parses. `outer` is the call that the text was given to. */
  read(text: string, outer?: Call, depth = 0): void {
    const statements: Statement[] = [];
    try {
      const reader = new CommandReader(text, { limits: this.#limits });
      for (let line = reader.next(); line; line = reader.next())
        for (const statement of line) statements.push(statement);
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      if (!outer) this.syntaxError = error;
    }
    for (const statement of statements) {
      const unconditional = new Set(outer?.certain === false ? [] : unconditionalCommands(statement));
      walk(statement, (node) => {
        if (node.type === "FunctionDefinition") this.#defined.add(node.name);
        if (node.type === "SimpleCommand") this.#addCommand(node, unconditional.has(node), outer, depth);
      });
    }
  }

  #addCommand(node: SimpleCommand, unconditional: boolean, outer: Call | undefined, depth: number): void {
    this.#diverted ||=
      node.assignments.some(({ name }) => name === "PATH") ||
      node.words.some((word) => word.type === "Assignment" && word.name === "PATH");
    if (node.words.length === 0) return;
    const values = node.words.map((word) => (word.type === "Word" ? literalValue(word) : undefined));
    const complete = !values.includes(undefined);
    const argv = (complete ? values : values.slice(0, values.indexOf(undefined))) as string[];
    const shadowed = argv.length > 0 && (this.#defined.has(argv[0]!) || this.#isDefined(argv[0]!));
    this.#add(
      { argv, complete, certain: unconditional && !this.#diverted, shadowed, line: outer?.line ?? node.line, node },
      depth,
    );
  }

  #add(written: Call, depth: number): void {
    const [path = "", ...args] = written.argv;
    const name = ["/bin", "/usr/bin"].includes(parentOf(path)) ? nameOf(path) : path;
    const call = path === "" ? written : { ...written, argv: [name, ...args] };
    this.calls.push(call);
    if (name === "alias") for (const definition of args) this.#defined.add(definition.split("=", 1)[0]!);
    if (!call.shadowed && depth < maxWrapping) this.#lookInside(call, depth + 1);
    this.#diverted ||= divertsScript(name, args.length + Number(!call.complete));
  }

  #lookInside(call: Call, depth: number): void {
    const [name = "", ...args] = call.argv;
    const script =
      name === "eval" && call.complete ? args.join(" ") : name === "bash" || name === "sh" ? scriptOf(call) : undefined;
    if (script !== undefined) this.read(script, call, depth);
    const start = wrappedCommandStart(name, args);
    const certain = call.certain && name !== "xargs";
    if (start !== undefined && (start < args.length || !call.complete)) {
      this.#add({ ...call, argv: args.slice(start), certain, complete: call.complete && name !== "xargs" }, depth);
    }
    for (const [index, word] of name === "find" ? args.entries() : []) {
      if (!/^-(exec|ok)(dir)?$/.test(word)) continue;
      const rest = args.slice(index + 1);
      const end = rest.findIndex((other) => other === ";" || other.includes("{}"));
      this.#add(
        { ...call, argv: end < 0 ? rest : rest.slice(0, end), certain: false, complete: rest[end] === ";" },
        depth,
      );
    }
  }
}

function unconditionalCommands(node: Statement): SimpleCommand[] {
  switch (node.type) {
    case "SimpleCommand":
      return [node];
    case "Background":
      return unconditionalCommands(node.body);
    case "AndOr":
      return unconditionalCommands(node.operands[0]!);
    case "Pipeline":
      return node.commands.flatMap(unconditionalCommands);
    case "Group":
    case "Subshell":
      return node.body.flatMap(unconditionalCommands);
    default:
      return [];
  }
}

/** The literal text of `sh -c TEXT`, or of a here-document or here-string that is a shell's only input. */
function scriptOf({ argv: [, ...args], complete, node }: Call): string | undefined {
  const plainOption = /^(-[euxvlc]+|--norc|--noprofile)$/;
  const operand = args.findIndex((word) => !plainOption.test(word));
  const options = operand < 0 ? args : args.slice(0, operand);
  if (options.some((word) => /^-\w*c/.test(word))) return args[operand]?.startsWith("-") ? undefined : args[operand];
  return complete && operand < 0 ? scriptOnInput(node) : undefined;
}

export function scriptOnInput({ redirections }: SimpleCommand): string | undefined {
  const input = redirections.findLast(({ operator, descriptor = 0 }) => operator.startsWith("<") && descriptor === 0);
  if (!input) return undefined;
  if (input.type === "Redirect") return input.operator === "<<<" ? literalValue(input.target) : undefined;
  const texts = input.body.parts.map((part) =>
    part.type === "Literal" || part.type === "Escaped" ? part.value : undefined,
  );
  return texts.includes(undefined) ? undefined : texts.join("");
}

/** Where the command starts among a wrapper's arguments, for the plain forms. The gate sees through all the others. */
function wrappedCommandStart(name: string, args: readonly string[]): number | undefined {
  const skip = (pattern: RegExp): number => {
    const index = args.findIndex((word) => !pattern.test(word));
    return index < 0 ? args.length : index;
  };
  const direct = ["command", "builtin", "exec", "nohup", "nice"].includes(name) ? 0 : undefined;
  const start =
    name === "env"
      ? skip(/^(?!PATH=)\w+=/)
      : name === "timeout"
        ? 1
        : name === "xargs"
          ? skip(/^-([0r]+|[InP].+)$/)
          : direct;
  const hasOptions =
    start !== undefined && (/^-|=/.test(args[start] ?? "") || (name === "timeout" && args[0]?.startsWith("-")));
  return hasOptions ? undefined : start;
}
