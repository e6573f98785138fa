import type * as Tree from "@x/parser";
import { print } from "@x/parser";
import { argumentFor, stringLiteral } from "./literals.ts";
import { isControlFlow, isNativeChain, isNegation, jumpName, needsStatement } from "./shapes.ts";
import type { SourceText } from "./source-text.ts";

type List = readonly Tree.Statement[];

/** The innermost native loop of the function being written. */
interface OpenLoop {
  readonly name: string;
  /** A `break` inside a `switch` has to name its loop. */
  needsLabel: boolean;
  openSwitches: number;
}

/** Writes statements as JavaScript. Each method gives code whose first line is not indented, and whose others are. */
export class Emitter {
  readonly #source: SourceText;
  /** `BASH_COMMAND` shows how a command was quoted, which a list of arguments does not keep. */
  readonly #keepsText: boolean;
  #indent = "";
  #loop: OpenLoop | undefined;
  #loops = 0;

  constructor(source: SourceText) {
    this.#source = source;
    this.#keepsText = source.text.includes("BASH_COMMAND");
  }

  block(list: List): string {
    return this.#braces(() => this.#statements(list));
  }

  #braces(write: () => string[]): string {
    const outer = this.#indent;
    this.#indent += "  ";
    const inside = write().map((statement) => `${this.#indent}${statement}\n`);
    this.#indent = outer;
    return `{\n${inside.join("")}${outer}}`;
  }

  #statements(list: List): string[] {
    return list.flatMap((node) => this.#statement(node));
  }

  #statement(node: Tree.Statement): string[] {
    if (node.type === "AndOr" && isNativeChain(node)) return [this.#andOrStatement(node)];
    if (!isControlFlow(node) || node.redirections.length > 0)
      return [this.#jump(node) ?? `yield* ${this.#task(node)};`];
    switch (node.type) {
      case "Group":
        return this.#statements(node.body);
      case "If":
        return [this.#if(node)];
      case "Case":
        return [this.#switch(node)];
      default:
        return this.#loopStatements(node);
    }
  }

  #if({ branches, otherwise }: Tree.If): string {
    const tests = branches.map(({ condition, body }) => `if (${this.#condition(condition)}) ${this.block(body)}`);
    return `${tests.join(" else ")} else ${otherwise ? this.block(otherwise) : "yield* sh.succeed();"}`;
  }

  #switch(node: Tree.Case): string {
    const patterns = node.clauses.map((clause) => clause.patterns.map(print).join(" | "));
    const match = `sh.at(${node.line}).match(${[print(node.subject), ...patterns].map(stringLiteral).join(", ")})`;
    const loop = this.#loop;
    if (loop) loop.openSwitches++;
    const clause = ({ body }: Tree.CaseClause, index: number): string => {
      const statements = (): string[] => (body.length > 0 ? this.#statements(body) : ["yield* sh.succeed();"]);
      return `case ${index}: ${this.#braces(() => [...statements(), "break;"])}`;
    };
    const code = `switch (yield* ${match}) ${this.#braces(() => node.clauses.map(clause))}`;
    if (loop) loop.openSwitches--;
    return code;
  }

  #loopStatements(node: Tree.While | Tree.For | Tree.ArithmeticFor): string[] {
    const outer = this.#loop;
    const name = `loop${++this.#loops}`;
    const loop = { name, needsLabel: false, openSwitches: 0 };
    this.#loop = loop;
    const code = this.#nativeLoop(node, name);
    this.#loop = outer;
    return [
      `const ${name} = sh.at(${node.line}).loop();`,
      (loop.needsLabel ? `${name}: ` : "") + code,
      `yield* ${name}.end();`,
    ];
  }

  #nativeLoop(node: Tree.While | Tree.For | Tree.ArithmeticFor, loop: string): string {
    if (node.type === "While") {
      const condition = `${loop}.${node.keyword}(${this.#condition(node.condition)})`;
      return `while ((yield* ${loop}.next()) && ${condition}) ${this.block(node.body)}`;
    }
    if (node.type === "ArithmeticFor") {
      const part = (method: string, text: Tree.ArithmeticText): string =>
        `yield* ${loop}.${method}(${stringLiteral(print(text))})`;
      const parts = [part("compute", node.initial), part("check", node.condition), part("compute", node.step)];
      return `for (${parts.join("; ")}) ${this.block(node.body)}`;
    }
    const args = node.words ? [node.name, node.words.map(print).join(" ")] : [node.name];
    const body = this.#braces(() => [`if (!(yield* ${loop}.take(value))) break;`, ...this.#statements(node.body)]);
    return `for (const value of yield* ${loop}.words(${args.map(stringLiteral).join(", ")})) ${body}`;
  }

  /** A list that ends in control flow is an `if`, so that the control flow can be a statement. */
  #andOrStatement(node: Tree.AndOr): string {
    const last = node.operands.at(-1)!;
    if (!isControlFlow(last) && !jumpName(last)) return `${this.#chain(node, node.operands.length, false)};`;
    const count = node.operands.length - 1;
    const before = count > 1 ? this.#chain(node, count, true) : this.#condition(node.operands.slice(0, 1));
    return `if (${node.operators.at(-1) === "&&" ? before : `!(${before})`}) ${this.block([last])}`;
  }

  /** The first operands of a list. In bash `&&` binds no tighter than `||`. */
  #chain({ operands, operators }: Tree.AndOr, count: number, testsLast: boolean): string {
    const pieces = operands.slice(0, count).map((operand, index) => {
      const value = index < count - 1 || testsLast ? this.#condition([operand]) : `yield* ${this.#task(operand)}`;
      return index === 0 ? `(${value})` : ` ${operators[index - 1]} (${value})`;
    });
    const regroups = (index: number): boolean => operators[index - 1] === "&&" && operators[index - 2] === "||";
    const opening = "(".repeat(pieces.filter((_, index) => regroups(index)).length);
    return opening + pieces.map((piece, index) => (regroups(index) ? `)${piece}` : piece)).join("");
  }

  #condition(list: List): string {
    const [node] = list;
    if (list.length === 1 && node?.type === "AndOr" && isNativeChain(node))
      return this.#chain(node, node.operands.length, true);
    if (list.length === 1 && node?.type === "Pipeline" && isNegation(node)) return `yield* ${this.#task(node)}`;
    return `yield* sh.test(${this.#commands(list)})`;
  }

  /** A task, or a generator function that shares the block's `sh`. */
  #commands(list: List): string {
    const [node] = list;
    if (node && list.length === 1 && !needsStatement(node)) return this.#task(node);
    return this.#generator(list, "");
  }

  #generator(list: List, parameter = "sh"): string {
    const outer = this.#loop;
    this.#loop = undefined;
    const code = `function* (${parameter}) ${this.block(list)}`;
    this.#loop = outer;
    return code;
  }

  /** An expression for the task that runs a command, which must not be one that needs a statement. */
  #task(node: Tree.Statement): string {
    if (node.type === "SimpleCommand") return this.#simpleCommand(node) ?? this.#asText("run", node);
    if (node.type === "Pipeline") return this.#pipeline(node);
    if (node.type === "FunctionDefinition") {
      const text = this.#source.statement(node);
      const isSlice = text === this.#source.text.slice(node.start, node.end);
      const code = isSlice ? `source.slice(${node.start}, ${node.end})` : stringLiteral(text);
      return `sh.at(${node.line}).define(${code}, ${this.#generator([node.body])})`;
    }
    if ((node.type === "Subshell" || isControlFlow(node)) && node.redirections.length > 0) {
      const { start, end, line, redirections } = node;
      const text = print({ type: "SimpleCommand", start, end, line, assignments: [], words: [], redirections });
      return `sh.at(${line}).redirect(${stringLiteral(text)}, ${this.#generator([{ ...node, redirections: [] }])})`;
    }
    if (node.type === "Subshell") return `sh.at(${node.line}).subshell(${this.#generator(node.body)})`;
    return this.#asText("run", node);
  }

  #pipeline(node: Tree.Pipeline): string {
    const { commands, operators, timed } = node;
    if (isNegation(node)) {
      const plain = commands.length === 1 ? commands : [{ ...node, negated: false, start: commands[0]!.start }];
      const isCompound =
        commands.length === 1 && /^(Group|If|Case|While|For|ArithmeticFor|Select)$/.test(commands[0]!.type);
      return `sh.not(${this.#commands(plain)}${isCompound ? ', "compound"' : ""})`;
    }
    if (timed || commands.length < 2 || operators.includes("|&") || !commands.some(isControlFlow)) {
      return this.#asText("run", node);
    }
    const stages = commands.map((command) =>
      isControlFlow(command) ? this.#generator([command]) : this.#asText("stage", command),
    );
    return `sh.at(${this.#source.lineAt(node.start)}).pipeline(${stages.join(", ")})`;
  }

  #simpleCommand(node: Tree.SimpleCommand): string | undefined {
    const { assignments, words, redirections, line } = node;
    const [assignment] = assignments;
    if (this.#keepsText || redirections.length > 0) return undefined;
    if (!assignment) {
      const args = words.map((word) => argumentFor(word));
      return args.includes(undefined) ? undefined : `sh.at(${line}).call(${args.join(", ")})`;
    }
    const { name, value, subscript, append } = assignment;
    if (assignments.length > 1 || words.length > 0 || subscript || append || value.type !== "Word") return undefined;
    const argument = argumentFor(value, false);
    return argument && `sh.at(${line}).set(${stringLiteral(name)}, ${argument})`;
  }

  /** The builtin is still called, since a function may have taken its name, and a trace must show it. */
  #jump(node: Tree.Statement): string | undefined {
    const name = jumpName(node);
    const call = name && node.type === "SimpleCommand" ? this.#simpleCommand(node) : undefined;
    if (!call) return undefined;
    const test = `if (yield* ${call.replace(".call(", ".jumps(")})`;
    if (name === "return" || name === "exit") return `${test} return;`;
    const loop = this.#loop;
    if (!loop) return undefined;
    if (name === "continue" || loop.openSwitches === 0) return `${test} ${name};`;
    loop.needsLabel = true;
    return `${test} break ${loop.name};`;
  }

  #asText(method: "run" | "stage", node: Tree.Statement): string {
    return `sh.at(${this.#source.lineAt(node.start)}).${method}(${stringLiteral(this.#source.statement(node))})`;
  }
}
