import { isName } from "../names.ts";
import type { ParseOptions } from "../options.ts";
import { parse } from "../parse.ts";
import { walk } from "../traverse/walk.ts";
import type { Node, Parameter, Redirect, Script, SimpleCommand, Span, WordPart } from "../tree.ts";
import { plainText } from "../words/word.ts";
import { type KnownWord, knownWord } from "./known-words.ts";
import { noteArguments, noteArithmetic, outlineOf, type VariableSink } from "./variables.ts";

/** What the text of a script shows. Lists are in the order of the source, and names come once. */
export interface Analysis {
  readonly commands: readonly AnalyzedCommand[];
  /** Those that open a file: no here-document, here-string or copy of a descriptor. */
  readonly redirections: readonly AnalyzedRedirection[];
  readonly functions: readonly string[];
  readonly variables: { readonly read: readonly string[]; readonly written: readonly string[] };
  readonly unknowns: readonly Unknown[];
}

export interface AnalyzedCommand extends Span {
  readonly line: number;
  /** The value of the first word, if that is known. */
  readonly name?: string;
  readonly words: readonly KnownWord[];
  /** The innermost function whose body holds it. */
  readonly inFunction?: string;
  readonly inSubstitution: boolean;
}

export interface AnalyzedRedirection extends Span {
  readonly operator: Redirect["operator"];
  readonly access: "read" | "write" | "read-write";
  readonly target: KnownWord;
}

/** A place where only a run can tell which command, argument, file or variable is meant, or what code is run. */
export interface Unknown extends Span {
  readonly kind: "command" | "argument" | "file" | "variable" | "code";
}

const RUNS_TEXT = new Set(["eval", "source", ".", "trap", "alias", "bash", "sh"]);
const RUNS_BUILTIN = new Set(["command", "builtin"]);
const COMPARES_NUMBERS = /^-(?:eq|ne|lt|le|gt|ge)$/;

/** Reads a script without running it. Given text, it may throw a `ParseError`. */
export function analyze(script: string | Script, options?: ParseOptions): Analysis {
  const analyzer = new Analyzer();
  walk(typeof script === "string" ? parse(script, options) : script, {
    enter: (node) => analyzer.enter(node),
    leave: (node) => analyzer.leave(node),
  });
  return analyzer.result();
}

class Analyzer implements VariableSink {
  private readonly commands: AnalyzedCommand[] = [];
  private readonly redirections: AnalyzedRedirection[] = [];
  private readonly functions = new Set<string>();
  private readonly reads = new Set<string>();
  private readonly writes = new Set<string>();
  private readonly unknowns: Unknown[] = [];
  private readonly openFunctions: string[] = [];
  /** The outermost script counts too. */
  private openScripts = 0;

  result(): Analysis {
    return {
      commands: this.commands,
      redirections: this.redirections,
      functions: [...this.functions],
      variables: { read: [...this.reads], written: [...this.writes] },
      unknowns: this.unknowns.sort((first, second) => first.start - second.start),
    };
  }

  read(name: string): void {
    this.reads.add(name);
  }

  write(name: string): void {
    this.writes.add(name);
  }

  unknown({ start, end }: Span, kind: Unknown["kind"] = "variable"): void {
    this.unknowns.push({ kind, start, end });
  }

  enter(node: Node): void {
    if (node.type === "Script") this.openScripts++;
    else if (node.type === "SimpleCommand") this.command(node);
    else if (node.type === "FunctionDefinition") {
      this.functions.add(node.name);
      this.openFunctions.push(node.name);
    } else if (node.type === "BadSubstitution") this.unknown(node, "code");
    else if (node.type === "Redirect") this.redirection(node);
    this.variables(node);
  }

  leave(node: Node): void {
    if (node.type === "Script") this.openScripts--;
    else if (node.type === "FunctionDefinition") this.openFunctions.pop();
  }

  private command(node: SimpleCommand): void {
    const words = node.words.map(knownWord);
    if (!words[0]) return;
    const { start, end, line } = node;
    const name = words[0].value;
    const inFunction = this.openFunctions.at(-1);
    const place = { ...(inFunction !== undefined && { inFunction }), inSubstitution: this.openScripts > 1 };
    this.commands.push({ start, end, line, ...(name !== undefined && { name }), words, ...place });
    const first = indexOfName(words);
    words.forEach((word, index) => {
      if (word.value === undefined) this.unknown(word, index === first ? "command" : "argument");
    });
    const invoked = words[first]?.value ?? "";
    if (RUNS_TEXT.has(invoked)) this.unknown(node, "code");
    noteArguments(invoked, words.slice(first + 1), this);
  }

  private redirection({ start, end, operator, target: word }: Redirect): void {
    const target = knownWord(word);
    const copies = operator === "<&" || (operator === ">&" && /^\d*-?$/.test(target.value ?? "file"));
    if (copies || operator === "<<<") return;
    const access = operator === "<" ? "read" : operator === "<>" ? "read-write" : "write";
    this.redirections.push({ start, end, operator, access, target });
    if (target.value === undefined) this.unknown(target, "file");
  }

  private variables(node: Node): void {
    switch (node.type) {
      case "Parameter":
        this.parameter(node);
        break;
      case "Assignment":
        this.write(node.name);
        if (node.append) this.read(node.name);
        if (node.subscript) this.arithmetic(node.subscript);
        break;
      case "For":
      case "Select":
        this.write(node.name);
        break;
      case "Coprocess":
        this.write(node.name ?? "COPROC");
        break;
      case "Redirect":
      case "HereDocument":
        if (typeof node.descriptor !== "string") break;
        if (node.type === "Redirect" && plainText(node.target) === "-") this.read(node.descriptor);
        else this.write(node.descriptor);
        break;
      case "ArithmeticText":
        this.arithmetic(node);
        break;
      case "UnaryTest":
        if (node.operator === "-v") this.arithmetic(node.operand);
        break;
      case "BinaryTest":
        if (node.operator === "=~") this.write("BASH_REMATCH");
        if (COMPARES_NUMBERS.test(node.operator)) for (const side of [node.left, node.right]) this.arithmetic(side);
        break;
      default:
    }
  }

  private parameter(node: Parameter): void {
    const { name, indirect, subscript, operation } = node;
    if (indirect || operation?.kind === "Names") this.unknown(node);
    if (operation?.kind === "Transform" && operation.operator === "P") this.unknown(node, "code");
    if (typeof subscript === "object") this.arithmetic(subscript);
    if (!isName(name) || operation?.kind === "Names") return;
    this.read(name);
    if (operation?.kind === "Default" && operation.operator === "=" && !indirect) this.write(name);
  }

  private arithmetic(word: Span & { readonly parts: readonly WordPart[] }): void {
    if (noteArithmetic(outlineOf(word.parts), this)) this.unknown(word);
  }
}

/** Looks past `command` and `builtin`. */
function indexOfName(words: readonly KnownWord[]): number {
  let index = 0;
  while (RUNS_BUILTIN.has(words[index]?.value ?? "")) {
    index++;
    while (words[index]?.value === "-p" || words[index]?.value === "--") index++;
  }
  return index;
}
