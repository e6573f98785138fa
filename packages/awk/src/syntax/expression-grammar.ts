import type { Budget } from "@x/kernel";
import { createToken, EmbeddedActionsParser, type IToken, lazyLookahead, type TokenType } from "@x/utility/chevrotain";
import { type Token, type TokenKind, tokenKinds } from "./scanner.ts";
import { type Expression, isAssignable, ProgramError, tallestExpression } from "./tree.ts";

export const level = {
  conditional: 1,
  or: 2,
  and: 3,
  in: 4,
  match: 5,
  comparison: 6,
  pipe: 7,
  concatenation: 8,
  sum: 9,
  product: 10,
  power: 11,
};

type BinaryKind = "logical" | "match" | "comparison" | "arithmetic";

const binaryOperators = new Map<string, readonly [BinaryKind, number]>([
  ["||", ["logical", level.or]],
  ["&&", ["logical", level.and]],
  ...["~", "!~"].map((text) => [text, ["match", level.match]] as const),
  ...["<", "<=", ">", ">=", "==", "!="].map((text) => [text, ["comparison", level.comparison]] as const),
  ...["+", "-"].map((text) => [text, ["arithmetic", level.sum]] as const),
  ...["*", "/", "%"].map((text) => [text, ["arithmetic", level.product]] as const),
  ["^", ["arithmetic", level.power]],
]);

/** Where the stack would run out, whatever `maxNesting` allows. */
const deepestNesting = 400;

/** Expressions, by precedence climbing, so that a level of brackets costs three rules and not a dozen. */
export abstract class ExpressionGrammar extends EmbeddedActionsParser {
  protected readonly types: Readonly<Record<TokenKind, TokenType>>;
  private budget!: Budget;
  private depth = 0;
  private length = 0;

  constructor(validate: boolean) {
    const types = tokenKinds.map((kind) => [kind, createToken({ name: JSON.stringify(kind) })] as const);
    const fail = (): never => this.fail();
    super(
      types.map(([, type]) => type),
      {
        maxLookahead: 1,
        lookaheadStrategy: lazyLookahead(),
        skipValidations: !validate,
        errorMessageProvider: {
          buildMismatchTokenMessage: fail,
          buildNotAllInputParsedMessage: fail,
          buildNoViableAltMessage: fail,
          buildEarlyExitMessage: fail,
        },
      },
    );
    this.types = Object.fromEntries(types) as Record<TokenKind, TokenType>;
  }

  protected load(tokens: readonly Token[], budget: Budget): void {
    this.budget = budget;
    this.depth = 0;
    this.length = tokens.at(-1)?.at ?? 0;
    this.input = tokens.map(({ kind, text, at }) => {
      const tokenType = this.types[kind];
      return { image: text, startOffset: at, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx! };
    });
  }

  protected fail(): never {
    // chevrotain also complains of the tokens that are left when a limit has ended the parse.
    if (this.budget.stopped) throw this.budget.stopped;
    const { startOffset } = this.LA(1);
    const atEnd = Number.isNaN(startOffset) || this.sees("newline");
    throw new ProgramError(
      atEnd ? "unexpected newline or end of string" : "syntax error",
      atEnd ? startOffset || this.length : startOffset,
    );
  }

  protected sees(kind: TokenKind, distance = 1): boolean {
    return this.LA(distance).tokenType === this.types[kind];
  }

  /** `index` tells apart the uses of one kind of token within a rule. */
  protected take(kind: TokenKind, index = 0): IToken {
    return this.consume(index, this.types[kind]);
  }

  protected nested<T>(parse: () => T): T {
    this.ACTION(() => {
      this.budget.charge(16);
      this.budget.require("maxNesting", ++this.depth);
      if (this.depth > deepestNesting) this.budget.exceed("maxNesting");
    });
    const result = parse();
    this.depth--;
    return result;
  }

  private nextLevel(): number {
    if (this.sees("binary") || this.sees("sign")) return binaryOperators.get(this.LA(1).image)![1];
    if (this.sees("?")) return level.conditional;
    if (this.sees("in")) return level.in;
    return this.sees("|") ? level.pipe : level.concatenation;
  }

  protected readonly expression = this.RULE(
    "expression",
    (lowest: number = 0): Expression =>
      this.nested(() => {
        let left = this.SUBRULE(this.operand);
        let height = 0;
        this.MANY({
          GATE: () => this.nextLevel() >= lowest,
          DEF: () => {
            left = this.SUBRULE(this.continuation, { ARGS: [left] });
            if (left.kind !== "concatenation" && ++height > tallestExpression) this.budget.exceed("maxNesting");
          },
        });
        return left;
      }),
  );

  private readonly continuation = this.RULE(
    "continuation",
    (left: Expression): Expression =>
      this.OR([
        {
          IGNORE_AMBIGUITIES: true,
          ALT: () => {
            const token = this.OR1([{ ALT: () => this.take("binary") }, { ALT: () => this.take("sign") }]);
            const [kind, own] = binaryOperators.get(token.image) ?? ["arithmetic", 0];
            const right = this.SUBRULE(this.expression, { ARGS: [own === level.power ? own : own + 1] });
            return node(kind, token, [left, right]);
          },
        },
        {
          ALT: () => {
            const token = this.take("?");
            const consequent = this.SUBRULE1(this.expression);
            this.take(":");
            return node("conditional", token, [left, consequent, this.SUBRULE2(this.expression)]);
          },
        },
        {
          ALT: () => {
            const token = this.take("in");
            const array = this.SUBRULE(this.variable);
            return this.ACTION(() => node("in", token, [array, ...(left.kind === "list" ? left.operands : [left])]));
          },
        },
        {
          ALT: () => {
            const token = this.take("|");
            this.take("getline");
            const target = this.OPTION(() => this.SUBRULE(this.place));
            return node("getline", token, target ? [left, target] : [left]);
          },
        },
        {
          ALT: () => {
            const right = this.SUBRULE3(this.expression, { ARGS: [level.sum] });
            return this.ACTION(() => concatenate(left, right));
          },
        },
      ]),
  );

  private readonly operand = this.RULE(
    "operand",
    (): Expression =>
      this.OR([
        {
          ALT: () =>
            node("unary", this.SUBRULE(this.unaryOperator), [this.SUBRULE(this.expression, { ARGS: [level.power] })]),
        },
        { ALT: () => node("prefix", this.take("step"), [this.SUBRULE(this.place)]) },
        {
          ALT: () => {
            const target = this.SUBRULE(this.primary);
            const change = this.OPTION({
              GATE: () => isAssignable(target),
              DEF: (): Expression =>
                this.OR1([
                  { ALT: () => node("postfix", this.take("step", 1), [target]) },
                  { ALT: () => node("assignment", this.take("assign"), [target, this.SUBRULE1(this.expression)]) },
                ]),
            });
            return change ?? target;
          },
        },
      ]),
  );

  private readonly unaryOperator = this.RULE(
    "unaryOperator",
    (): IToken => this.OR([{ ALT: () => this.take("!") }, { ALT: () => this.take("sign") }]),
  );

  private readonly primary = this.RULE(
    "primary",
    (): Expression =>
      this.OR([
        { ALT: () => this.SUBRULE(this.literal) },
        { ALT: () => this.SUBRULE(this.place) },
        { ALT: () => node("call", this.take("call"), this.SUBRULE(this.argumentList)) },
        {
          ALT: () => {
            const token = this.take("builtin");
            this.ACTION(() => token.image === "length" || this.sees("(") || this.fail());
            return node("builtin", token, this.OPTION(() => this.SUBRULE1(this.argumentList)) ?? []);
          },
        },
        {
          ALT: () => {
            const token = this.take("(");
            const items = this.SUBRULE(this.expressionList);
            this.take(")");
            return items.length === 1 ? node("group", token, [items[0]!]) : node("list", token, items);
          },
        },
        { ALT: () => this.SUBRULE(this.getline) },
      ]),
  );

  protected readonly literal = this.RULE(
    "literal",
    (): Expression =>
      this.OR((["number", "string", "regex"] as const).map((kind) => ({ ALT: () => node(kind, this.take(kind), []) }))),
  );

  private readonly getline = this.RULE("getline", (): Expression => {
    const at = this.take("getline").startOffset;
    const target = this.OPTION(() => this.SUBRULE(this.place));
    const file = this.OPTION1({
      GATE: () => this.LA(1).image === "<",
      DEF: () => {
        this.take("binary");
        return this.SUBRULE(this.expression, { ARGS: [level.sum] });
      },
    });
    return {
      kind: "getline",
      at,
      text: file ? "<" : "",
      operands: [file, target].filter((part) => part !== undefined),
    };
  });

  private readonly place = this.RULE(
    "place",
    (): Expression =>
      this.OR([
        { ALT: () => this.SUBRULE(this.variable) },
        { ALT: () => node("field", this.take("$"), [this.SUBRULE(this.fieldNumber)]) },
      ]),
  );

  private readonly fieldNumber = this.RULE(
    "fieldNumber",
    (): Expression =>
      this.nested(() =>
        this.OR([
          {
            ALT: () => {
              // As in gawk, `$$i++` is `$($i++)`, though `$i++` is `($i)++`.
              const number = this.SUBRULE(this.primary);
              const step = this.OPTION({ GATE: () => number.kind === "field", DEF: () => this.take("step", 1) });
              return step ? node("postfix", step, [number]) : number;
            },
          },
          { ALT: () => node("prefix", this.take("step"), [this.SUBRULE(this.place)]) },
          { ALT: () => node("unary", this.SUBRULE(this.unaryOperator), [this.SUBRULE(this.fieldNumber)]) },
        ]),
      ),
  );

  protected readonly variable = this.RULE("variable", (): Expression => {
    const name = this.take("name");
    let result: Expression = node("variable", name, []);
    this.MANY(() => {
      this.take("[");
      const subscripts = this.SUBRULE(this.expressionList);
      this.take("]");
      result = this.ACTION(() => node("element", name, [result, ...subscripts]));
    });
    return result;
  });

  private readonly argumentList = this.RULE("argumentList", (): Expression[] => {
    this.take("(");
    const items = this.OPTION(() => this.SUBRULE(this.expressionList));
    this.take(")");
    return items ?? [];
  });

  protected readonly expressionList = this.RULE("expressionList", (): Expression[] => {
    const items: Expression[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: this.types[","], DEF: () => items.push(this.SUBRULE(this.expression)) });
    return items;
  });
}

export function node<Kind extends Expression["kind"], const Operands extends readonly Expression[]>(
  kind: Kind,
  token: IToken,
  operands: Operands,
) {
  return { kind, at: token.startOffset, text: token.image, operands };
}

/** A run of concatenations is one node, so that its length costs no depth. */
function concatenate(left: Expression, right: Expression): Expression {
  if (left.kind !== "concatenation") return { kind: "concatenation", at: left.at, text: "", operands: [left, right] };
  (left.operands as Expression[]).push(right);
  return left;
}
