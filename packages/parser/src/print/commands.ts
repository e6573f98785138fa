import { isReservedWord } from "../names.ts";
import type * as Tree from "../tree.ts";
import { printRedirection } from "./redirections.ts";
import { WordPrinter } from "./words.ts";

const INDENT = "    ";

/** A function as `declare -f` shows it, without the final newline. */
export function printFunction(definition: Tree.FunctionDefinition): string {
  const printer = new Printer();
  printer.functionDefinition(definition, isReservedWord(definition.name));
  return printer.finish();
}

/** A statement as `$BASH_COMMAND` and `jobs` show it. */
export function printCommand(statement: Tree.Statement): string {
  const printer = new Printer();
  printer.statement(statement);
  return printer.finish();
}

const words = new WordPrinter((script) => {
  const printer = new Printer(true);
  printer.list(script.body);
  return printer.finish();
});

/** Lays commands out as bash does, odd spaces included: scripts compare and hash this text. */
class Printer {
  private readonly inSubstitution: boolean;
  private text = "";
  private last = "";
  private indentation = "";
  private inFunction = false;
  private documents: Tree.HereDocument[] = [];
  /** Bash leaves out the first `;` between commands that follows a here-document. */
  private afterDocument = false;

  constructor(inSubstitution = false) {
    this.inSubstitution = inSubstitution;
  }

  finish(): string {
    this.flushDocuments();
    return this.text;
  }

  list(statements: readonly Tree.Statement[]): void {
    let previous: Tree.Statement | undefined;
    for (const statement of statements) {
      if (previous) this.separate(previous, statement);
      this.statement(statement);
      if (previous) this.flushDocuments();
      previous = statement;
    }
    this.flushDocuments();
  }

  statement(node: Tree.Statement): void {
    switch (node.type) {
      case "Background":
        this.statement(node.body);
        this.connect("&");
        break;
      case "AndOr":
        node.operands.forEach((operand, index) => {
          this.statement(operand);
          if (node.operators[index]) this.connect(`${node.operators[index]} `);
        });
        break;
      case "Pipeline":
        this.pipeline(node);
        break;
      case "FunctionDefinition":
        this.functionDefinition(node, true);
        break;
      case "Coprocess":
        this.write(`coproc ${node.name ?? "COPROC"} `);
        this.statement(node.body);
        break;
      case "SimpleCommand": {
        const text = [...node.assignments, ...node.words].map((word) => words.argument(word)).join(" ");
        this.write(text);
        this.redirections(node.redirections, text === "" ? "" : " ");
        break;
      }
      default:
        this.compound(node);
        this.redirections(node.redirections, " ");
    }
  }

  functionDefinition({ name, body }: Tree.FunctionDefinition, withKeyword: boolean): void {
    const { inFunction } = this;
    this.write(`${withKeyword ? "function " : ""}${name} () `);
    this.newline("{ ");
    this.inFunction = true;
    this.indented(body.type === "Group" ? body.body : [body]);
    this.inFunction = inFunction;
    this.newline("}");
    this.afterDocument = false;
    if (body.type === "Group") this.redirections(body.redirections, " ");
  }

  private separate(previous: Tree.Statement, next: Tree.Statement): void {
    if (previous.type === "Background") {
      this.write(" ");
      return;
    }
    const onNewLine = this.inSubstitution && !this.inFunction && firstLine(next) > firstLine(previous);
    if (this.flushDocuments()) {
      if (!this.inFunction && !onNewLine) this.write(" ");
    } else if (this.afterDocument) this.afterDocument = false;
    else if (!onNewLine) this.write(";");
    if (this.inFunction) this.newline();
    else this.write(onNewLine ? "\n" : " ");
  }

  private pipeline({ commands, operators, negated, timed }: Tree.Pipeline): void {
    if (timed) this.write(timed === "posix" ? "time -p " : "time ");
    if (negated) this.write("! ");
    commands.forEach((command, index) => {
      this.statement(command);
      if (operators[index] === "|&") this.write(" 2>&1");
      if (!operators[index]) return;
      this.connect("|");
      this.write(" ");
    });
  }

  private compound(node: Tree.CompoundCommand): void {
    switch (node.type) {
      case "Group":
        this.group(node.body);
        break;
      case "Subshell":
        this.write("( ");
        this.list(node.body);
        this.write(" )");
        break;
      case "If":
        this.conditional(node);
        break;
      case "While":
        this.write(`${node.keyword} `);
        this.terminated(node.condition);
        this.write(" do");
        this.block(node.body, "done");
        break;
      case "For":
      case "Select": {
        const list = node.words?.map((word) => words.word(word)).join(" ") ?? '"$@"';
        this.loop(`${node.type.toLowerCase()} ${node.name} in ${list};`, node.body);
        break;
      }
      case "ArithmeticFor": {
        const expressions = [node.initial, node.condition, node.step].map((text) => words.word(text));
        this.loop(`for ((${expressions.map((text) => text.replace(/^[ \t]+/, "") || "1").join("; ")}))`, node.body);
        break;
      }
      case "Case":
        this.caseCommand(node);
        break;
      case "ArithmeticCommand":
        this.write(`((${words.word(node.expression)}))`);
        break;
      case "ConditionalCommand":
        this.write(`[[ ${words.condition(node.condition)} ]]`);
    }
  }

  private group(body: readonly Tree.Statement[]): void {
    this.write("{ ");
    if (this.inFunction) {
      this.indented(body);
      this.newline("}");
    } else {
      this.terminated(body);
      this.write(" }");
    }
  }

  /** Bash has no `elif`: it nests an `if` in the `else`. */
  private conditional({ branches, otherwise }: Tree.If): void {
    const { indentation } = this;
    branches.forEach(({ condition, body }, index) => {
      if (index > 0) {
        this.newline("else");
        this.indentation += INDENT;
        this.newline();
      }
      this.write("if ");
      this.terminated(condition);
      this.write(" then");
      this.indented(body);
      this.semicolon();
    });
    if (otherwise) {
      this.newline("else");
      this.indented(otherwise);
      this.semicolon();
    }
    for (; this.indentation.length > indentation.length; this.indentation = this.indentation.slice(INDENT.length)) {
      this.newline("fi;");
    }
    this.newline("fi");
  }

  private loop(head: string, body: readonly Tree.Statement[]): void {
    this.write(head);
    this.newline("do");
    this.block(body, "done");
  }

  private caseCommand({ subject, clauses }: Tree.Case): void {
    const { indentation } = this;
    this.write(`case ${words.word(subject)} in `);
    this.indentation += INDENT;
    for (const { patterns, body, terminator } of clauses) {
      this.newline(`${patterns.map((pattern) => words.word(pattern)).join(" | ")})`);
      if (body.length > 0) this.indented(body);
      else this.write("\n");
      this.newline(terminator);
    }
    this.indentation = indentation;
    this.newline("esac");
  }

  private redirections(redirections: readonly Tree.Redirection[], gap: string): void {
    if (redirections.length === 0) return;
    this.afterDocument = false;
    this.write(gap + redirections.map((redirection) => printRedirection(redirection, words)).join(" "));
    for (const redirection of redirections) if (redirection.type === "HereDocument") this.documents.push(redirection);
  }

  private flushDocuments(): boolean {
    if (this.documents.length === 0) return false;
    this.write("\n");
    for (const { body, delimiter } of this.documents.splice(0)) this.write(`${body.text}${delimiter}\n`);
    this.afterDocument = true;
    return true;
  }

  private connect(operator: string): void {
    this.write(` ${operator}`);
    if (this.flushDocuments()) this.write(" ");
  }

  private block(body: readonly Tree.Statement[], closing: string): void {
    this.indented(body);
    this.semicolon();
    this.newline(closing);
  }

  private indented(body: readonly Tree.Statement[]): void {
    const { indentation } = this;
    this.indentation += INDENT;
    this.newline();
    this.list(body);
    this.indentation = indentation;
  }

  private terminated(body: readonly Tree.Statement[]): void {
    this.list(body);
    this.semicolon();
  }

  private semicolon(): void {
    if (!/(?: &|\n ?)$/.test(this.last)) this.write(";");
  }

  private newline(text = ""): void {
    this.write(`\n${this.indentation}${text}`);
  }

  private write(text: string): void {
    this.text += text;
    this.last = (this.last + text.slice(-2)).slice(-2);
  }
}

/** The tree does not record separators, so a later line stands for a newline. */
function firstLine(statement: Tree.Statement | undefined): number {
  if (!statement) return 0;
  switch (statement.type) {
    case "Background":
      return firstLine(statement.body);
    case "AndOr":
      return firstLine(statement.operands[0]);
    case "Pipeline":
      return firstLine(statement.commands[0]);
    default:
      return statement.line;
  }
}
