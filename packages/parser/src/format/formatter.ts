import { isReservedWord } from "../names.ts";
import { parse } from "../parse.ts";
import { closesSubstitution } from "../scanner/here-document.ts";
import type * as Tree from "../tree.ts";
import { Output } from "./output.ts";
import { inApostrophes } from "./quote.ts";
import { type ScriptFormatter, WordFormatter } from "./word-formatter.ts";

type List = readonly Tree.Statement[];

/** Writes commands, one to a line. An offset passed along says which comments belong before that point. */
export class Formatter implements ScriptFormatter {
  readonly output: Output;
  readonly words: WordFormatter;
  private openSubstitutions = 0;

  constructor(comments?: readonly Tree.Comment[]) {
    this.output = new Output(comments);
    this.words = new WordFormatter(this.output, this);
  }

  /** The text, with any here-documents still owed. */
  finish(): string {
    if (this.output.hereDocuments.length > 0) this.output.newline();
    return this.output.text;
  }

  lines(list: List, end: number): void {
    for (const statement of list) {
      this.output.endLine(statement.start);
      this.statement(statement);
    }
    this.output.endLine(end);
  }

  substitution({ body, end }: Tree.Script): void {
    const { output } = this;
    const outer = output.hereDocuments;
    output.hereDocuments = [];
    this.openSubstitutions++;
    this.parenthesized(body, end, true);
    this.openSubstitutions--;
    output.hereDocuments = outer;
  }

  apart({ body }: Tree.Script): string {
    const inner = new Formatter();
    inner.inline(body);
    if (endsEmpty(body)) inner.output.write(";");
    return inner.finish();
  }

  statement(node: Tree.Statement): void {
    const { output, words } = this;
    switch (node.type) {
      case "Background":
        this.statement(node.body);
        output.write(" &");
        break;
      case "AndOr":
        this.chain(node.operands, node.operators);
        break;
      case "Pipeline":
        output.write(prefixOf(node));
        this.chain(node.commands, node.operators);
        break;
      case "SimpleCommand":
        this.simpleCommand(node);
        break;
      case "FunctionDefinition":
        output.write(isPlainName(node.name) ? `${node.name}() ` : `function ${closedName(node.name)} () `);
        this.compound(node.body, true);
        break;
      case "Coprocess":
        words.write("coproc ", node.name && `${closedName(node.name)} `);
        this.statement(node.body);
        break;
      default:
        this.compound(node, false);
    }
  }

  redirection(node: Tree.Redirection): void {
    const { descriptor = "", operator } = node;
    this.output.write(`${typeof descriptor === "string" && descriptor ? `{${descriptor}}` : descriptor}${operator}`);
    if (node.type === "HereDocument") {
      this.hereDocument(node);
      return;
    }
    const [part, more] = node.target.parts;
    const duplicates = operator.endsWith("&") && !more && part?.type === "Literal" && /^\d*-?$/.test(part.value);
    this.words.write(duplicates ? "" : " ", node.target);
  }

  branch({ condition, body }: Tree.Branch, keyword: string, end: number): void {
    this.heading(keyword, condition, "then");
    this.block(body, end);
  }

  clause({ patterns, body, terminator, end }: Tree.CaseClause): void {
    const { output } = this;
    const first = patterns[0]?.parts[0];
    if (first?.type === "Literal" && first.value === "esac") output.write("(");
    for (const [index, pattern] of patterns.entries()) this.words.write(index > 0 ? " | " : "", pattern);
    output.write(")");
    if (isShort(body) && !output.hasComment(end - 1)) {
      if (body.length > 0) output.write(" ");
      this.inline(body);
      output.write(` ${terminator}`);
      return;
    }
    output.depth++;
    this.lines(body, end - 1);
    output.write(terminator);
    output.depth--;
  }

  private compound(node: Tree.CompoundCommand, tall: boolean): void {
    const { output, words } = this;
    const end = (node.redirections[0]?.start ?? node.end) - 1;
    switch (node.type) {
      case "Group":
        this.group(node.body, end, tall);
        break;
      case "Subshell":
        this.parenthesized(node.body, end, false);
        break;
      case "If":
        this.ifCommand(node, end);
        break;
      case "Case":
        this.caseCommand(node, end);
        break;
      case "ArithmeticCommand":
        words.write("((", node.expression, "))");
        break;
      case "ConditionalCommand":
        output.write("[[ ");
        words.condition(node.condition);
        output.write(" ]]");
        break;
      default:
        this.loop(node, end);
    }
    for (const redirection of node.redirections) {
      output.write(" ");
      this.redirection(redirection);
    }
  }

  private loop(node: Tree.While | Tree.For | Tree.Select | Tree.ArithmeticFor, end: number): void {
    const { words } = this;
    if (node.type === "While") this.heading(node.keyword, node.condition, "do");
    else if (node.type === "ArithmeticFor")
      words.write("for ((", node.initial, ";", node.condition, ";", node.step, ")); do");
    else {
      words.write(node.type === "For" ? "for " : "select ", closedName(node.name), node.words && " in");
      for (const word of node.words ?? []) words.write(" ", word);
      words.write("; do");
    }
    this.block(node.body, end);
    words.write("done");
  }

  private ifCommand({ branches, otherwise }: Tree.If, end: number): void {
    branches.forEach((branch, index) => {
      const next = branches[index + 1]?.start ?? (otherwise ? branch.end + 1 : end);
      this.branch(branch, index === 0 ? "if" : "elif", next);
    });
    if (otherwise) {
      this.output.write("else");
      this.block(otherwise, end);
    }
    this.output.write("fi");
  }

  private caseCommand({ subject, clauses }: Tree.Case, end: number): void {
    const { output } = this;
    this.words.write("case ", subject, " in");
    output.depth++;
    for (const clause of clauses) {
      output.endLine(clause.start);
      this.clause(clause);
    }
    output.endLine(end);
    output.depth--;
    output.write("esac");
  }

  private group(body: List, end: number, tall: boolean): void {
    if (tall || !isShort(body) || this.output.hasComment(end)) {
      this.output.write("{");
      this.block(body, end);
      this.output.write("}");
    } else this.heading("{", body, "}");
  }

  /** A substitution's here-documents must end inside it. */
  private parenthesized(body: List, end: number, closesHereDocuments: boolean): void {
    const { output } = this;
    output.write("(");
    if (!isShort(body) || output.hasComment(end)) this.block(body, end);
    else this.inline(body);
    if (closesHereDocuments && output.hereDocuments.length > 0) output.newline();
    output.write(")");
  }

  private block(list: List, end: number): void {
    this.output.depth++;
    this.lines(list, end);
    this.output.depth--;
  }

  private heading(opening: string, list: List, closing: string): void {
    this.output.write(`${opening} `);
    this.inline(list);
    this.output.write(`${list.at(-1)?.type === "Background" ? "" : ";"} ${closing}`);
  }

  private inline(list: List): void {
    list.forEach((statement, index) => {
      if (index > 0) this.output.write(list[index - 1]!.type === "Background" ? " " : "; ");
      this.statement(statement);
    });
  }

  private chain(operands: List, operators: readonly string[]): void {
    const { output } = this;
    operands.forEach((operand, index) => {
      const breaks = index > 0 && output.hasComment(operand.start);
      if (index > 0) output.write(` ${operators[index - 1]}${breaks ? "" : " "}`);
      output.depth += Number(breaks);
      if (breaks) output.endLine(operand.start);
      this.statement(operand);
      output.depth -= Number(breaks);
    });
  }

  /** Redirections that came first stay first: after one, a reserved word is an ordinary name. */
  private simpleCommand({ assignments, words, redirections }: Tree.SimpleCommand): void {
    const start = (assignments[0] ?? words[0])?.start ?? 0;
    const firstTrailing = redirections.findIndex((redirection) => redirection.start >= start);
    const leading = firstTrailing < 0 ? redirections.length : firstTrailing;
    const elements = [...redirections.slice(0, leading), ...assignments, ...words, ...redirections.slice(leading)];
    elements.forEach((element, index) => {
      if (index > 0) this.output.write(" ");
      if (element.type === "Word") this.words.write(element);
      else if (element.type === "Assignment") this.words.assignment(element);
      else this.redirection(element);
    });
  }

  private hereDocument({ body, quoted, delimiter: wanted }: Tree.HereDocument): void {
    const inner = new Formatter();
    if (quoted) inner.output.write(body.parts.map((part) => (part.type === "Literal" ? part.value : "")).join(""));
    else inner.words.write(body);
    const written = inner.finish();
    const text = written === "" || written.endsWith("\n") ? written : `${written}\n`;
    const delimiter = freeDelimiter(wanted, text, this.openSubstitutions > 0);
    this.output.write(quoted ? inApostrophes(delimiter) : delimiter.replace(/^[-<>]/, " $&"));
    this.output.hereDocuments.push(`${text}${delimiter}\n`);
  }
}

/** The wanted delimiter, unless it could not end this body where it should. */
function freeDelimiter(wanted: string, body: string, inSubstitution: boolean): string {
  const lines = body.split("\n").slice(0, -1);
  const isEnd = (line: string): boolean => line === wanted || (inSubstitution && closesSubstitution(line, wanted));
  // A backslash at its end would join two lines of a here-document around it.
  if (!/\n|\\$/.test(wanted) && !lines.some(isEnd)) return wanted;
  const longest = lines.reduce((most, line) => Math.max(most, /^END(1*)/.exec(line)?.[1]?.length ?? 0), 0);
  return `END${"1".repeat(longest + 1)}`;
}

/** A name is kept as written. If it opens a here-document, whose body is not kept, it would swallow what follows. */
function closedName(name: string): string {
  let isOpen = false;
  if (/\(.*<</s.test(name)) parse(`: ${name}`, { onWarning: () => (isOpen = true) });
  return isOpen ? inApostrophes(name) : name;
}

function prefixOf({ timed, negated, commands }: Tree.Pipeline): string {
  const words = timed ? [timed === "posix" ? "time -p" : "time"] : [];
  if (negated) words.push("!");
  // Nothing else makes a pipeline of a single command, or keeps `time` from taking its name for an option.
  else if (timed ? startsWithDash(commands[0]) : commands.length < 2) words.push("! !");
  return words.join(" ") + (words.length > 0 && commands.length > 0 ? " " : "");
}

function startsWithDash(command: Tree.Command | undefined): boolean {
  const word = command?.type === "SimpleCommand" ? command.words[0] : undefined;
  return word?.type === "Word" && word.parts[0]?.type === "Literal" && word.parts[0].value.startsWith("-");
}

function isPlainName(name: string): boolean {
  return /^\w[\w.:-]*$/.test(name) && !isReservedWord(name);
}

/** Whether the list ends in a bare `!` or `time`, which needs a terminator. */
function endsEmpty(list: List): boolean {
  const last = list.at(-1);
  const pipeline = last?.type === "AndOr" ? last.operands.at(-1) : last;
  return pipeline?.type === "Pipeline" && pipeline.commands.length === 0;
}

/** Whether the list reads well, and safely, between brackets on one line. */
function isShort(list: List): boolean {
  return list.length <= 1 && list.every(isSimple);
}

function isSimple(node: Tree.Statement): boolean {
  if (node.type === "AndOr") return node.operands.every(isSimple);
  if (node.type === "Pipeline") return node.commands.length > 0 && node.commands.every(isSimple);
  return node.type === "SimpleCommand" || node.type === "ConditionalCommand";
}
