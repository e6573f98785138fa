import { type Budget, isLong, type Task, turn } from "@x/kernel";
import { ExpressionGrammar, level, node } from "./expression-grammar.ts";
import { scan, type Token } from "./scanner.ts";
import type { Branch, Expression, FunctionDefinition, Phase, Program, Rule, Statement, SwitchCase } from "./tree.ts";

/** Programs and statements. */
export class Grammar extends ExpressionGrammar {
  constructor({ validate = false } = {}) {
    super(validate);
    this.performSelfAnalysis();
  }

  parse(tokens: readonly Token[], budget: Budget): Program {
    this.load(tokens, budget);
    return this.program();
  }

  private skipNewline(index = 0): void {
    this.option(index, () => this.take("newline", index));
  }

  private readonly program = this.RULE("program", (): Program => {
    const program: Program = { rules: [], functions: [] };
    this.MANY(() =>
      this.OR([
        { ALT: () => program.functions.push(this.SUBRULE(this.definition)) },
        { ALT: () => program.rules.push(this.SUBRULE(this.patternAction)) },
        { ALT: () => this.SUBRULE(this.terminator) },
      ]),
    );
    return program;
  });

  private readonly definition = this.RULE("definition", (): FunctionDefinition => {
    this.take("function");
    const name = this.OR([{ ALT: () => this.take("name") }, { ALT: () => this.take("call") }]);
    const parameters: string[] = [];
    this.take("(");
    this.MANY_SEP({ SEP: this.types[","], DEF: () => parameters.push(this.take("name", 1).image) });
    this.take(")");
    this.skipNewline();
    return { name: name.image, at: name.startOffset, parameters, body: this.SUBRULE(this.block) };
  });

  private readonly patternAction = this.RULE(
    "patternAction",
    (): Rule =>
      this.OR([
        { ALT: () => ({ phase: this.take("phase").image as Phase, patterns: [], body: this.SUBRULE(this.block) }) },
        { ALT: () => ({ phase: "main", patterns: [], body: this.SUBRULE1(this.block) }) },
        {
          ALT: () => {
            const patterns = [this.SUBRULE(this.expression)];
            this.OPTION(() => {
              this.take(",");
              patterns.push(this.SUBRULE1(this.expression));
            });
            const body = this.OR1([
              { ALT: () => this.SUBRULE2(this.block) },
              { ALT: () => ({ kind: "print", at: this.SUBRULE(this.terminator), values: [] }) },
            ]);
            return { phase: "main", patterns, body };
          },
        },
      ]),
  );

  private readonly terminator = this.RULE("terminator", (): number =>
    this.OR([{ ALT: () => this.take(";").startOffset }, { ALT: () => this.take("newline").startOffset }]),
  );

  private readonly block = this.RULE("block", (): Statement => {
    const at = this.take("{").startOffset;
    const body = this.SUBRULE(this.statements);
    this.take("}");
    this.skipNewline();
    return { kind: "block", at, body };
  });

  private readonly statements = this.RULE("statements", (): Statement[] => {
    const body: Statement[] = [];
    this.MANY(() => body.push(this.SUBRULE(this.statement)));
    return body;
  });

  private readonly statement = this.RULE(
    "statement",
    (): Statement =>
      this.nested(() =>
        this.OR([
          { ALT: () => this.SUBRULE(this.block) },
          { ALT: () => this.SUBRULE(this.ifStatement) },
          { ALT: () => this.SUBRULE(this.whileLoop) },
          { ALT: () => this.SUBRULE(this.doLoop) },
          { ALT: () => this.SUBRULE(this.forLoop) },
          { ALT: () => this.SUBRULE(this.switchStatement) },
          { ALT: () => ({ kind: "block", at: this.take(";").startOffset, body: [] }) },
          {
            ALT: () => {
              const statement = this.OR1([
                { ALT: () => this.SUBRULE(this.simple) },
                { ALT: () => this.SUBRULE(this.jump) },
              ]);
              this.SUBRULE(this.terminator);
              return statement;
            },
          },
        ]),
      ),
  );

  private readonly jump = this.RULE(
    "jump",
    (): Statement =>
      this.OR([
        {
          ALT: () => {
            const { image, startOffset } = this.take("jump");
            return { kind: image, at: startOffset } as Statement;
          },
        },
        {
          ALT: () => {
            const { image, startOffset } = this.take("leave");
            return {
              kind: image === "exit" ? "exit" : "return",
              at: startOffset,
              value: this.OPTION(() => this.SUBRULE(this.expression)),
            };
          },
        },
      ]),
  );

  private readonly simple = this.RULE(
    "simple",
    (): Statement =>
      this.OR([
        { ALT: () => this.SUBRULE(this.print) },
        {
          ALT: () => {
            const at = this.take("delete").startOffset;
            const bracketed = () => [this.take("("), this.SUBRULE1(this.variable), this.take(")")][1];
            return {
              kind: "delete",
              at,
              value: this.OR1([{ ALT: () => this.SUBRULE(this.variable) }, { ALT: bracketed }]),
            };
          },
        },
        {
          ALT: () => {
            const value = this.SUBRULE(this.expression);
            return { kind: "expression", at: value.at, value };
          },
        },
      ]),
  );

  private readonly print = this.RULE("print", (): Statement => {
    const { image, startOffset: at } = this.take("print");
    const items = this.OPTION(() => this.SUBRULE(this.expressionList)) ?? [];
    const redirection = this.OPTION1(() => ({
      operator: this.take("redirect").image,
      // As in gawk, `print a > b ? c : d` is an error, and does not write to a file named by the conditional.
      target: this.SUBRULE(this.expression, { ARGS: [level.concatenation] }),
    }));
    const values = items.length === 1 && items[0]!.kind === "list" ? items[0]!.operands : items;
    return { kind: image === "print" ? "print" : "printf", at, values, redirection };
  });

  private readonly condition = this.RULE("condition", (): Expression => {
    this.take("(");
    const condition = this.SUBRULE(this.expression);
    this.take(")");
    return condition;
  });

  private readonly body = this.RULE("body", (): Statement => {
    this.skipNewline();
    return this.SUBRULE(this.statement);
  });

  /** A chain of `else if` is one node, so that its length costs no depth. */
  private readonly ifStatement = this.RULE("ifStatement", (): Statement => {
    const at = this.take("if").startOffset;
    const branches: Branch[] = [{ condition: this.SUBRULE(this.condition), body: this.SUBRULE(this.body) }];
    this.MANY({
      GATE: () => this.sees("if", 2),
      DEF: () => {
        this.take("else");
        this.take("if", 1);
        branches.push({ condition: this.SUBRULE1(this.condition), body: this.SUBRULE1(this.body) });
      },
    });
    const otherwise = this.OPTION(() => {
      this.take("else", 1);
      return this.SUBRULE(this.statement);
    });
    return { kind: "if", at, branches, otherwise };
  });

  private readonly whileLoop = this.RULE("whileLoop", (): Statement => {
    const at = this.take("while").startOffset;
    return {
      kind: "loop",
      at,
      testsFirst: true,
      condition: this.SUBRULE(this.condition),
      body: this.SUBRULE(this.body),
    };
  });

  private readonly doLoop = this.RULE("doLoop", (): Statement => {
    const at = this.take("do").startOffset;
    const body = this.SUBRULE(this.statement);
    this.take("while");
    const condition = this.SUBRULE(this.condition);
    this.OPTION(() => this.SUBRULE(this.terminator));
    return { kind: "loop", at, testsFirst: false, condition, body };
  });

  private readonly forLoop = this.RULE("forLoop", (): Statement => {
    const at = this.take("for").startOffset;
    this.take("(");
    const setup = this.OPTION(() => this.SUBRULE(this.simple));
    const clauses = this.OPTION1(() => {
      this.take(";");
      const condition = this.OPTION2(() => this.SUBRULE(this.expression));
      this.take(";", 1);
      return { condition, step: this.OPTION3(() => this.SUBRULE1(this.simple)) };
    });
    const header = this.ACTION(() =>
      clauses ? { kind: "loop" as const, testsFirst: true, setup, ...clauses } : this.eachHeader(setup),
    );
    this.take(")");
    return { ...header, at, body: this.SUBRULE(this.body) };
  });

  /** `for (key in array)` is first read as a test of membership. */
  private eachHeader(setup: Statement | undefined) {
    if (setup?.kind !== "expression" || setup.value.kind !== "in") this.fail();
    const [array, variable, extra] = setup.value.operands;
    if (variable?.kind !== "variable" || extra) this.fail();
    return { kind: "each" as const, array, variable };
  }

  private readonly switchStatement = this.RULE("switchStatement", (): Statement => {
    const at = this.take("switch").startOffset;
    const value = this.SUBRULE(this.condition);
    const cases: SwitchCase[] = [];
    this.skipNewline();
    this.take("{");
    this.MANY(() => {
      const label = this.SUBRULE(this.caseLabel);
      this.take(":");
      cases.push({ label, body: this.SUBRULE(this.statements) });
    });
    this.OPTION2(() => this.take(";"));
    this.take("}");
    this.skipNewline(1);
    return { kind: "switch", at, value, cases };
  });

  private readonly caseLabel = this.RULE("caseLabel", (): Expression | undefined =>
    this.OR([
      { ALT: () => void this.take("default") },
      {
        ALT: () => {
          this.take("case");
          const sign = this.OPTION(() => this.take("sign"));
          const literal = this.SUBRULE(this.literal);
          return sign ? node("unary", sign, [literal]) : literal;
        },
      },
    ]),
  );
}

let grammar: Grammar | undefined;

/** Throws a `ProgramError`. */
export function* parseProgram(source: string, budget: Budget): Task<Program> {
  budget.require("maxScriptSize", source.length);
  grammar ??= new Grammar();
  const program = grammar.parse(yield* scan(source, budget), budget);
  if (isLong(source)) yield turn;
  return program;
}
