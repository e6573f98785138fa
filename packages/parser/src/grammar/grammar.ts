import type { Source } from "../input/source.ts";
import type { Scanner } from "../scanner/scanner.ts";
import type { Token, TokenKind } from "../scanner/tokens.ts";
import type * as Tree from "../tree.ts";
import * as nodes from "./nodes.ts";

/** A compound command without what they all share. */
type Bare<Node = Tree.CompoundCommand> = Node extends Tree.CompoundCommand ? Omit<Node, keyof Tree.CommandBase> : never;

// biome-ignore format: a table
const COMPOUND_STARTS: ReadonlySet<TokenKind> = new Set([
  "{", "(", "if", "while", "until", "for", "select", "case", "arithmetic", "[[",
]);
// biome-ignore format: a table
const STATEMENT_STARTS: ReadonlySet<TokenKind> = new Set([
  "word", "assignment", "redirection", "!", "time", "function", "coproc", ...COMPOUND_STARTS,
]);

/**
 * Bash's grammar, by recursive descent with one token of lookahead. That token is not scanned until a rule asks for it,
 * since whatever follows a complete command may be a here-document, or be read under other options.
 */
export class Grammar {
  private readonly scanner: Scanner;
  private readonly source: Source;
  private lookahead: Token | undefined;
  /** Where the last token taken ends. */
  private end = 0;

  constructor(scanner: Scanner) {
    this.scanner = scanner;
    this.source = scanner.input.source;
  }

  /** One complete command, or nothing at the end of the input. */
  line(): Tree.Statement[] | undefined {
    this.newlines();
    const statements: Tree.Statement[] = [];
    let separated = true;
    while (separated && STATEMENT_STARTS.has(this.peek().kind)) separated = this.statement(statements);
    if (!this.accept("\n")) this.take("end");
    return statements.length > 0 ? statements : undefined;
  }

  /** What follows `$(`, with its `)`. */
  substitution(): Tree.Statement[] {
    const body = this.optionalList();
    this.take(")");
    return body;
  }

  private newlines(): boolean {
    let found = false;
    while (this.accept("\n")) found = true;
    return found;
  }

  private list(): Tree.Statement[] {
    const statements = this.optionalList();
    return statements.length > 0 ? statements : this.fail();
  }

  private optionalList(): Tree.Statement[] {
    const statements: Tree.Statement[] = [];
    this.newlines();
    while (STATEMENT_STARTS.has(this.peek().kind)) {
      const terminated = this.statement(statements);
      if (!this.newlines() && !terminated) break;
    }
    return statements;
  }

  /** Adds a statement to the list, and tells whether `;` or `&` ended it. */
  private statement(list: Tree.Statement[]): boolean {
    const body = this.andOr();
    const { kind, end } = this.peek();
    list.push(kind === "&" ? { type: "Background", start: body.start, end, body } : body);
    if (kind !== ";" && kind !== "&") return false;
    this.take(kind);
    return true;
  }

  private andOr(): Tree.AndOr | Tree.Pipeline | Tree.Command {
    const first = this.pipeline();
    let { kind } = this.peek();
    if (kind !== "&&" && kind !== "||") return first;
    const operands = [first];
    const operators: ("&&" | "||")[] = [];
    for (; kind === "&&" || kind === "||"; kind = this.peek().kind) {
      operators.push(this.take(kind).kind);
      this.newlines();
      operands.push(this.pipeline());
    }
    return { type: "AndOr", start: first.start, end: operands.at(-1)!.end, operands, operators };
  }

  private pipeline(): Tree.Pipeline | Tree.Command {
    const { kind, start } = this.peek();
    if (kind !== "!" && kind !== "time") return this.pipedCommands();
    const prefix: nodes.PipelinePrefix = { start, negated: false };
    for (;;) {
      if (this.accept("!")) prefix.negated = !prefix.negated;
      else if (this.accept("time")) {
        prefix.timed ??= "default";
        while (this.accept("timeOption")) prefix.timed = "posix";
      } else break;
    }
    const next = this.peek().kind;
    const body = next === ";" || next === "\n" ? undefined : this.pipedCommands();
    return nodes.prefixedPipeline(prefix, body, this.end);
  }

  private pipedCommands(): Tree.Pipeline | Tree.Command {
    const first = this.command();
    let { kind } = this.peek();
    if (kind !== "|" && kind !== "|&") return first;
    const commands = [first];
    const operators: ("|" | "|&")[] = [];
    for (; kind === "|" || kind === "|&"; kind = this.peek().kind) {
      operators.push(this.take(kind).kind);
      this.newlines();
      commands.push(this.command());
    }
    return { type: "Pipeline", start: first.start, end: commands.at(-1)!.end, commands, operators, negated: false };
  }

  private command(): Tree.Command {
    switch (this.peek().kind) {
      case "word":
        return this.wordCommand();
      case "assignment":
      case "redirection":
        return this.simpleCommand(this.prefix());
      case "function":
        return this.keywordFunction();
      case "coproc":
        return this.coprocess();
      default:
        return this.compoundCommand();
    }
  }

  /** A simple command or a function definition: only the second token tells which. */
  private wordCommand(): Tree.Command {
    const word = this.take("word");
    if (!this.accept("(")) return this.simpleCommand(word.value);
    this.take(")");
    return this.functionBody(word, word.start);
  }

  private prefix(): Tree.Assignment | Tree.Redirection {
    return this.accept("assignment")?.value ?? this.redirection();
  }

  private simpleCommand(first: Tree.Word | Tree.Assignment | Tree.Redirection): Tree.SimpleCommand {
    // Bash notes the line once it knows that it has a simple command, which after a word takes one more token.
    const line = this.source.lineAt((first.type === "Word" ? this.peek().end : first.end) - 1);
    const assignments: Tree.Assignment[] = [];
    const words: (Tree.Word | Tree.Assignment)[] = [];
    const redirections: Tree.Redirection[] = [];
    for (let element = first; ; ) {
      if (element.type === "Word" || (element.type === "Assignment" && words.length > 0)) words.push(element);
      else if (element.type === "Assignment") assignments.push(element);
      else redirections.push(element);
      const { kind } = this.peek();
      if (kind === "word" || kind === "assignment") element = this.take(kind).value;
      else if (kind === "redirection") element = this.redirection();
      else return { type: "SimpleCommand", start: first.start, end: this.end, line, assignments, words, redirections };
    }
  }

  private redirection(): Tree.Redirection {
    return nodes.redirection(this.scanner.input, this.take("redirection"), this.take("word"));
  }

  private keywordFunction(): Tree.FunctionDefinition {
    const { start } = this.take("function");
    const name = this.take("word");
    this.accept("()");
    return this.functionBody(name, start);
  }

  private functionBody(name: Token, start: number): Tree.FunctionDefinition {
    this.newlines();
    const body = this.compoundCommand();
    return { type: "FunctionDefinition", start, end: body.end, line: this.source.lineAt(start), name: name.text, body };
  }

  private coprocess(): Tree.Coprocess {
    const { start } = this.take("coproc");
    const word = this.accept("word");
    const rest = COMPOUND_STARTS.has(this.peek().kind)
      ? { ...(word && { name: word.text }), body: this.compoundCommand() }
      : { body: this.simpleCommand(word?.value ?? this.prefix()) };
    return { type: "Coprocess", start, end: this.end, line: this.source.lineAt(start), ...rest };
  }

  private compoundCommand(): Tree.CompoundCommand {
    const { kind, start } = this.peek();
    if (!COMPOUND_STARTS.has(kind)) this.fail();
    this.source.descend(start);
    const bare = this.bareCommand(kind);
    // For these three, bash reports the line on which they close.
    const line = this.source.lineAt(kind === "(" || kind === "arithmetic" || kind === "[[" ? this.end - 1 : start);
    const redirections: Tree.Redirection[] = [];
    while (this.peek().kind === "redirection") redirections.push(this.redirection());
    this.source.ascend();
    return Object.assign(bare, { start, end: this.end, line, redirections });
  }

  private bareCommand(kind: TokenKind): Bare {
    switch (kind) {
      case "{":
        return { type: "Group", body: this.between("{", "}") };
      case "(":
        return { type: "Subshell", body: this.between("(", ")") };
      case "if":
        return this.ifCommand();
      case "while":
      case "until":
        return {
          type: "While",
          keyword: this.take(kind).kind,
          condition: this.list(),
          body: this.between("do", "done"),
        };
      case "for":
      case "select":
        return this.forLoop(kind);
      case "case":
        return this.caseCommand();
      case "arithmetic":
        return { type: "ArithmeticCommand", expression: this.take(kind).value };
      default:
        return { type: "ConditionalCommand", condition: this.take("[[").value };
    }
  }

  private between(opening: TokenKind, closing: TokenKind): Tree.Statement[] {
    this.take(opening);
    const body = this.list();
    this.take(closing);
    return body;
  }

  private ifCommand(): Bare {
    const branches = [this.branch("if")];
    while (this.peek().kind === "elif") branches.push(this.branch("elif"));
    const otherwise = this.accept("else") && this.list();
    this.take("fi");
    return otherwise ? { type: "If", branches, otherwise } : { type: "If", branches };
  }

  private branch(keyword: "if" | "elif"): Tree.Branch {
    const { start } = this.peek();
    const condition = this.between(keyword, "then");
    const body = this.list();
    return { type: "Branch", start, end: body.at(-1)!.end, condition, body };
  }

  private forLoop(keyword: "for" | "select"): Bare {
    this.take(keyword);
    const expressions = keyword === "for" && this.accept("loopArithmetic")?.value;
    if (expressions) {
      this.accept(";");
      return { type: "ArithmeticFor", ...expressions, body: this.loopBody() };
    }
    const name = this.take("word").text;
    const words = this.loopWords();
    return { type: keyword === "for" ? "For" : "Select", name, ...(words && { words }), body: this.loopBody() };
  }

  private loopWords(): Tree.Word[] | undefined {
    if (this.accept(";")) return undefined;
    this.newlines();
    if (!this.accept("in")) return undefined;
    const words: Tree.Word[] = [];
    for (let word = this.accept("word"); word; word = this.accept("word")) words.push(word.value);
    if (!this.accept(";")) this.take("\n");
    return words;
  }

  private loopBody(): Tree.Statement[] {
    this.newlines();
    return this.peek().kind === "{" ? this.between("{", "}") : this.between("do", "done");
  }

  private caseCommand(): Bare {
    this.take("case");
    const subject = this.take("word").value;
    this.newlines();
    this.take("in");
    this.newlines();
    const clauses: Tree.CaseClause[] = [];
    while (this.peek().kind !== "esac" && this.caseClause(clauses)) this.newlines();
    this.take("esac");
    return { type: "Case", subject, clauses };
  }

  /** Adds a clause to the list, and tells whether it has a terminator, which only the last may lack. */
  private caseClause(clauses: Tree.CaseClause[]): boolean {
    const { start } = this.peek();
    this.accept("(");
    const patterns = [this.take("word").value];
    while (this.accept("|")) patterns.push(this.take("word").value);
    const parenthesis = this.take(")");
    const body = this.optionalList();
    const terminator = this.accept(";;") ?? this.accept(";&") ?? this.accept(";;&");
    const { end } = terminator ?? body.at(-1) ?? parenthesis;
    clauses.push({ type: "CaseClause", start, end, patterns, body, terminator: terminator?.kind ?? ";;" });
    return terminator !== undefined;
  }

  private peek(): Token {
    this.lookahead ??= this.scanner.next();
    return this.lookahead;
  }

  /** Takes the next token if it is of this kind. */
  private accept<Kind extends TokenKind>(kind: Kind): Token<Kind> | undefined {
    const token = this.lookahead ?? this.peek();
    if (token.kind !== kind) return undefined;
    this.end = token.end;
    this.lookahead = undefined;
    return token as Token<Kind>;
  }

  private take<Kind extends TokenKind>(kind: Kind): Token<Kind> {
    return this.accept(kind) ?? this.fail();
  }

  /** Bash stops at the first error, and names only the token. */
  private fail(): never {
    throw this.scanner.unexpected(this.peek());
  }
}
