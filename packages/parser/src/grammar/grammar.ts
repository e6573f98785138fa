import type { IOrAlt } from "../chevrotain.ts";
import type { Token, TokenKind } from "../scanner/tokens.ts";
import type * as Tree from "../tree.ts";
import * as nodes from "./nodes.ts";
import { ScanningParser } from "./scanning-parser.ts";

/** A compound command without what they all share, and with the offset whose line bash reports, if not its start. */
type Bare<Node = Tree.CompoundCommand> = Node extends Tree.CompoundCommand
  ? Omit<Node, keyof Tree.CommandBase> & { readonly reportedAt?: number }
  : never;

/**
 * Bash's grammar, left-factored for one token of lookahead. Chevrotain first runs each rule on dummies to record it,
 * so whatever looks inside a token or a node is in an `ACTION`.
 */
export class Grammar extends ScanningParser {
  constructor(validate = false) {
    super(validate);
    this.performSelfAnalysis();
  }

  /** One complete command, or nothing at the end of the input. */
  readonly line = this.RULE("line", (): Tree.Statement[] | undefined => {
    this.SUBRULE(this.newlines);
    const statements: Tree.Statement[] = [];
    let separated = true;
    this.MANY({
      GATE: () => separated,
      DEF: () => {
        separated = this.SUBRULE(this.statement, { ARGS: [statements] });
      },
    });
    this.OR(this.lineEnds);
    return statements.length > 0 ? statements : undefined;
  });

  readonly substitution = this.RULE("substitution", (): Tree.Statement[] => {
    const body = this.SUBRULE(this.optionalList);
    this.take(")");
    return body;
  });

  private readonly lineEnds = this.anyOf("\n", "end");
  private readonly separators = this.anyOf(";", "&");
  private readonly logicalOperators = this.anyOf("&&", "||");
  private readonly pipeOperators = this.anyOf("|", "|&");
  private readonly whileKeywords = this.anyOf("while", "until");
  private readonly forKeywords = this.anyOf("for", "select");
  private readonly clauseEnds = this.anyOf(";;", ";&", ";;&");
  private readonly wordListEnds = this.anyOf(";", "\n");

  private readonly newlines = this.RULE("newlines", (): boolean => {
    let found = false;
    this.MANY(() => {
      this.take("\n");
      found = true;
    });
    return found;
  });

  private readonly list = this.RULE("list", (): Tree.Statement[] => {
    const statements = this.SUBRULE(this.optionalList);
    this.ACTION(() => statements.length > 0 || this.fail());
    return statements;
  });

  private readonly optionalList = this.RULE("optionalList", (): Tree.Statement[] => {
    const statements: Tree.Statement[] = [];
    let separated = true;
    this.SUBRULE(this.newlines);
    this.MANY({
      GATE: () => separated,
      DEF: () => {
        const terminated = this.SUBRULE(this.statement, { ARGS: [statements] });
        separated = this.SUBRULE2(this.newlines) || terminated;
      },
    });
    return statements;
  });

  /** Adds a statement to the list, and tells whether `;` or `&` ended it. */
  private readonly statement = this.RULE("statement", (list: Tree.Statement[]): boolean => {
    const operands = [this.SUBRULE(this.pipeline)];
    const operators: ("&&" | "||")[] = [];
    this.MANY(() => {
      operators.push(this.OR(this.logicalOperators).kind);
      this.SUBRULE(this.newlines);
      operands.push(this.SUBRULE2(this.pipeline));
    });
    const separator = this.OPTION(() => this.OR2(this.separators));
    return this.ACTION(() => {
      const body = nodes.andOr(operands, operators);
      list.push(separator?.kind === "&" ? nodes.background(body, separator.end) : body);
      return separator !== undefined;
    });
  });

  private readonly pipelineForms: IOrAlt<Tree.Pipeline | Tree.Command>[] = [
    { ALT: () => this.SUBRULE(this.pipedCommands) },
    { ALT: () => this.SUBRULE(this.prefixedPipeline) },
  ];

  private readonly pipeline = this.RULE("pipeline", (): Tree.Pipeline | Tree.Command => this.OR(this.pipelineForms));

  private readonly prefixedPipeline = this.RULE("prefixedPipeline", (): Tree.Pipeline => {
    const prefix: nodes.PipelinePrefix = { start: this.ACTION(() => this.peek().start), negated: false };
    const negate = () => {
      this.take("!");
      prefix.negated = !prefix.negated;
    };
    const time = () => {
      this.take("time");
      prefix.timed ??= "default";
      this.MANY(() => {
        this.take("timeOption");
        prefix.timed = "posix";
      });
    };
    this.AT_LEAST_ONE(() => this.OR([{ ALT: negate }, { ALT: time }]));
    const body = this.OPTION(() => this.SUBRULE(this.pipedCommands));
    return this.ACTION(() => {
      if (!body && this.peek().kind !== ";" && this.peek().kind !== "\n") this.fail();
      return nodes.prefixedPipeline(prefix, body, this.end);
    });
  });

  private readonly commandForms: IOrAlt<Tree.Command>[] = [
    { ALT: () => this.SUBRULE(this.wordCommand) },
    { ALT: () => this.SUBRULE(this.prefixedCommand) },
    { ALT: () => this.SUBRULE(this.compoundCommand) },
    { ALT: () => this.SUBRULE(this.keywordFunction) },
    { ALT: () => this.SUBRULE(this.coprocess) },
  ];

  private readonly command = this.RULE("command", (): Tree.Command => this.OR(this.commandForms));

  private readonly pipedCommands = this.RULE("pipedCommands", (): Tree.Pipeline | Tree.Command => {
    const commands = [this.SUBRULE(this.command)];
    const operators: ("|" | "|&")[] = [];
    this.MANY(() => {
      operators.push(this.OR(this.pipeOperators).kind);
      this.SUBRULE(this.newlines);
      commands.push(this.SUBRULE2(this.command));
    });
    return nodes.pipeline(commands, operators);
  });

  /** A simple command or a function definition: only the second token tells which. */
  private readonly wordCommand = this.RULE("wordCommand", (): Tree.Command => {
    const word = this.take("word");
    const definition = () => {
      this.take("(");
      this.take(")");
      return this.SUBRULE(this.functionBody, { ARGS: [word, word.start] });
    };
    const simple = () => this.SUBRULE(this.restOfCommand, { ARGS: [word.value] });
    return this.OR<Tree.Command>([{ ALT: definition }, { ALT: simple }]);
  });

  private readonly prefixes: IOrAlt<Tree.Assignment | Tree.Redirection>[] = [
    { ALT: () => this.take("assignment").value },
    { ALT: () => this.SUBRULE(this.redirection) },
  ];

  private readonly elements: IOrAlt<nodes.Element>[] = [{ ALT: () => this.take("word").value }, ...this.prefixes];

  private readonly prefixedCommand = this.RULE("prefixedCommand", (): Tree.SimpleCommand => {
    return this.SUBRULE(this.restOfCommand, { ARGS: [this.OR(this.prefixes)] });
  });

  private readonly restOfCommand = this.RULE("restOfCommand", (first: nodes.Element): Tree.SimpleCommand => {
    // Bash notes the line once it knows that it has a simple command, which after a word takes one more token.
    const line = this.ACTION(() => this.source.lineAt((first.type === "Word" ? this.peek().end : first.end) - 1));
    const elements = [first];
    this.MANY(() => elements.push(this.OR(this.elements)));
    return this.ACTION(() => nodes.simpleCommand(elements, line));
  });

  private readonly redirection = this.RULE("redirection", (): Tree.Redirection => {
    const operator = this.take("redirection");
    const target = this.take("word");
    return this.ACTION(() => nodes.redirection(this.scanner.input, operator, target));
  });

  private readonly keywordFunction = this.RULE("keywordFunction", (): Tree.FunctionDefinition => {
    const { start } = this.take("function");
    const name = this.take("word");
    this.OPTION(() => this.take("()"));
    return this.SUBRULE(this.functionBody, { ARGS: [name, start] });
  });

  private readonly functionBody = this.RULE("functionBody", (name: Token, start: number): Tree.FunctionDefinition => {
    this.SUBRULE(this.newlines);
    const body = this.SUBRULE(this.compoundCommand);
    return this.ACTION(() => {
      return {
        type: "FunctionDefinition",
        start,
        end: body.end,
        line: this.source.lineAt(start),
        name: name.text,
        body,
      };
    });
  });

  private readonly coprocess = this.RULE("coprocess", (): Tree.Coprocess => {
    const { start } = this.take("coproc");
    const afterWord = () => {
      const word = this.take("word");
      return this.OR2<Pick<Tree.Coprocess, "name" | "body">>([
        { ALT: () => ({ name: word.text, body: this.SUBRULE2(this.compoundCommand) }) },
        { ALT: () => ({ body: this.SUBRULE(this.restOfCommand, { ARGS: [word.value] }) }) },
      ]);
    };
    const rest = this.OR([
      { ALT: afterWord },
      { ALT: () => ({ body: this.SUBRULE(this.compoundCommand) }) },
      { ALT: () => ({ body: this.SUBRULE(this.prefixedCommand) }) },
    ]);
    return this.ACTION(() => ({ type: "Coprocess", start, end: this.end, line: this.source.lineAt(start), ...rest }));
  });

  private readonly compoundForms: IOrAlt<Bare>[] = [
    { ALT: () => ({ type: "Group", body: this.SUBRULE(this.braces) }) },
    { ALT: () => this.SUBRULE(this.subshell) },
    { ALT: () => this.SUBRULE(this.ifCommand) },
    { ALT: () => this.SUBRULE(this.whileLoop) },
    { ALT: () => this.SUBRULE(this.forLoop) },
    { ALT: () => this.SUBRULE(this.caseCommand) },
    { ALT: () => ({ type: "ArithmeticCommand", expression: this.take("arithmetic").value, reportedAt: this.end - 1 }) },
    { ALT: () => ({ type: "ConditionalCommand", condition: this.take("[[").value, reportedAt: this.end - 1 }) },
  ];

  private readonly compoundCommand = this.RULE("compoundCommand", (): Tree.CompoundCommand => {
    const start = this.ACTION(() => this.peek().start);
    this.ACTION(() => this.source.descend(start));
    const bare = this.OR(this.compoundForms);
    const redirections: Tree.Redirection[] = [];
    this.MANY(() => redirections.push(this.SUBRULE(this.redirection)));
    return this.ACTION(() => {
      this.source.ascend();
      const { reportedAt = start, ...node } = bare;
      return Object.assign(node, { start, end: this.end, line: this.source.lineAt(reportedAt), redirections });
    });
  });

  private readonly braces = this.RULE("braces", (): Tree.Statement[] => {
    this.take("{");
    const body = this.SUBRULE(this.list);
    this.take("}");
    return body;
  });

  private readonly doBlock = this.RULE("doBlock", (): Tree.Statement[] => {
    this.take("do");
    const body = this.SUBRULE(this.list);
    this.take("done");
    return body;
  });

  private readonly subshell = this.RULE("subshell", (): Bare => {
    this.take("(");
    const body = this.SUBRULE(this.list);
    return { type: "Subshell", body, reportedAt: this.take(")").start };
  });

  private readonly ifCommand = this.RULE("ifCommand", (): Bare => {
    const branches = [this.SUBRULE(this.branch, { ARGS: [this.take("if").start] })];
    this.MANY(() => branches.push(this.SUBRULE2(this.branch, { ARGS: [this.take("elif").start] })));
    const otherwise = this.OPTION(() => {
      this.take("else");
      return this.SUBRULE(this.list);
    });
    this.take("fi");
    return otherwise ? { type: "If", branches, otherwise } : { type: "If", branches };
  });

  private readonly branch = this.RULE("branch", (start: number): Tree.Branch => {
    const condition = this.SUBRULE(this.list);
    this.take("then");
    const body = this.SUBRULE2(this.list);
    return this.ACTION(() => ({ type: "Branch", start, end: body.at(-1)!.end, condition, body }));
  });

  private readonly whileLoop = this.RULE("whileLoop", (): Bare => {
    const keyword = this.OR(this.whileKeywords).kind;
    return { type: "While", keyword, condition: this.SUBRULE(this.list), body: this.SUBRULE(this.doBlock) };
  });

  private readonly forLoop = this.RULE("forLoop", (): Bare => {
    const keyword = this.OR(this.forKeywords).kind;
    const overWords = (): Bare => {
      const name = this.take("word").text;
      const words = this.SUBRULE(this.loopWords);
      const body = this.SUBRULE(this.loopBody);
      return { type: keyword === "for" ? "For" : "Select", name, ...(words && { words }), body };
    };
    const arithmetic = (): Bare => {
      const expressions = this.take("loopArithmetic").value;
      this.OPTION(() => this.take(";"));
      return { type: "ArithmeticFor", ...expressions, body: this.SUBRULE2(this.loopBody) };
    };
    return this.OR2([{ ALT: overWords }, { GATE: () => keyword === "for", ALT: arithmetic }]);
  });

  private readonly loopWords = this.RULE("loopWords", (): Tree.Word[] | undefined => {
    const semicolon = this.OPTION(() => this.take(";", 1));
    this.SUBRULE(this.newlines);
    return this.OPTION2({
      GATE: () => !semicolon,
      DEF: () => {
        const words: Tree.Word[] = [];
        this.take("in");
        this.MANY(() => words.push(this.take("word").value));
        this.OR(this.wordListEnds);
        return words;
      },
    });
  });

  private readonly loopBody = this.RULE("loopBody", (): Tree.Statement[] => {
    this.SUBRULE(this.newlines);
    return this.OR([{ ALT: () => this.SUBRULE(this.doBlock) }, { ALT: () => this.SUBRULE(this.braces) }]);
  });

  private readonly caseCommand = this.RULE("caseCommand", (): Bare => {
    this.take("case");
    const subject = this.take("word").value;
    this.SUBRULE(this.newlines);
    this.take("in");
    this.SUBRULE2(this.newlines);
    const clauses: Tree.CaseClause[] = [];
    let terminated = true;
    this.MANY({
      GATE: () => terminated,
      DEF: () => {
        terminated = this.SUBRULE(this.caseClause, { ARGS: [clauses] });
        this.SUBRULE3(this.newlines);
      },
    });
    this.take("esac");
    return { type: "Case", subject, clauses };
  });

  /** Adds a clause to the list, and tells whether it has a terminator, which only the last may lack. */
  private readonly caseClause = this.RULE("caseClause", (clauses: Tree.CaseClause[]): boolean => {
    const start = this.ACTION(() => this.peek().start);
    this.OPTION(() => this.take("("));
    const patterns = [this.take("word").value];
    this.MANY(() => {
      this.take("|");
      patterns.push(this.take("word", 1).value);
    });
    const parenthesis = this.take(")");
    const body = this.SUBRULE(this.optionalList);
    const terminator = this.OPTION2(() => this.OR(this.clauseEnds));
    return this.ACTION(() => {
      const { end } = terminator ?? body.at(-1) ?? parenthesis;
      clauses.push({ type: "CaseClause", start, end, patterns, body, terminator: terminator?.kind ?? ";;" });
      return terminator !== undefined;
    });
  });

  private anyOf<Kind extends TokenKind>(...kinds: Kind[]): IOrAlt<Token<Kind>>[] {
    return kinds.map((kind) => ({ ALT: () => this.take(kind) }));
  }
}
