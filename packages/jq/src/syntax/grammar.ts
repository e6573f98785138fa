import { type Budget, isLong, runTaskSync, type Task, turn } from "@x/kernel";
import { EmbeddedActionsParser, type IToken, lazyLookahead } from "@x/utility/chevrotain";
import { parseNumber } from "../values/numbers.ts";
import * as build from "./build.ts";
import { scan, tokenType as t, tokenTypes } from "./scanner.ts";
import {
  type Binding,
  call,
  constant,
  type Definition,
  type Entry,
  type Expression,
  type Import,
  identity,
  type Module,
  type Pattern,
  type PatternPart,
  ProgramError,
} from "./tree.ts";

/** Each level of nesting takes some twenty frames of JavaScript's stack. */
const maxNesting = 100;

export class Grammar extends EmbeddedActionsParser {
  #nesting = 0;

  constructor({ validate = false } = {}) {
    super([...tokenTypes.values()], {
      maxLookahead: 1,
      lookaheadStrategy: lazyLookahead(),
      skipValidations: !validate,
    });
    this.performSelfAnalysis();
  }

  parse(tokens: IToken[], length: number): Module {
    this.input = tokens;
    this.#nesting = 0;
    const module = this.module();
    const token = this.errors[0]?.token;
    this.input = [];
    if (!token) return module;
    if (token.image !== "") throw build.unexpected(token);
    throw new ProgramError("syntax error, unexpected end of file", { start: Math.max(length - 1, 0), end: length });
  }

  #nested<T>(parse: () => T): T {
    if (++this.#nesting > maxNesting)
      throw new ProgramError("the program is nested too deeply", build.spanOf(this.LA(0)));
    const result = parse();
    this.#nesting--;
    return result;
  }

  /** Parses a query that follows a keyword or a piece of punctuation. */
  #queryAfter(opener: string, occurrence = 0): Expression {
    this.consume(occurrence, t(opener));
    return this.subrule(occurrence, this.query);
  }

  private readonly module = this.RULE("module", (): Module => {
    const metadata = this.OPTION(() => {
      const object = this.#queryAfter("module");
      this.CONSUME(t(";"));
      return object;
    });
    const imports: Import[] = [];
    this.MANY(() => imports.push(this.SUBRULE(this.directive)));
    return { metadata, imports, body: this.OPTION1(() => this.SUBRULE1(this.query)) ?? identity };
  });

  private readonly directive = this.RULE("directive", (): Import => {
    const keyword = this.OR([{ ALT: () => this.CONSUME(t("import")) }, { ALT: () => this.CONSUME(t("include")) }]);
    const path = this.SUBRULE(this.string);
    const alias = this.OPTION(() => {
      this.CONSUME(t("as"));
      return this.SUBRULE(this.parameter);
    });
    const metadata = this.OPTION1(() => this.SUBRULE(this.object));
    const end = this.CONSUME(t(";"));
    this.ACTION(() => {
      if ((keyword.image === "import") !== (alias !== undefined)) throw build.unexpected(end);
    });
    return { path, alias, metadata };
  });

  private readonly query = this.RULE("query", (): Expression => {
    const stages: Expression[] = [];
    this.#nested(() => this.AT_LEAST_ONE_SEP({ SEP: t("|"), DEF: () => stages.push(this.SUBRULE(this.stage)) }));
    return build.pipeline(stages);
  });

  private readonly stage = this.RULE("stage", (): Expression => {
    const items: Expression[] = [];
    const item = (): Expression =>
      this.OR([
        { ALT: () => this.SUBRULE(this.definitions) },
        { ALT: () => this.SUBRULE(this.label) },
        { ALT: () => this.SUBRULE(this.binding) },
      ]);
    this.AT_LEAST_ONE_SEP({ SEP: t(","), DEF: () => items.push(item()) });
    return items.length === 1 ? items[0]! : { kind: "comma", items };
  });

  private readonly definitions = this.RULE("definitions", (): Expression => {
    const definitions: Definition[] = [];
    this.AT_LEAST_ONE(() => definitions.push(this.SUBRULE(this.definition)));
    // Only a module may end with its definitions.
    const atEnd = this.ACTION(() => this.LA(1).image === "");
    const body = this.OR([
      { GATE: () => !atEnd, ALT: () => this.SUBRULE(this.query) },
      { GATE: () => atEnd, ALT: () => identity },
    ]);
    return { kind: "define", definitions, body };
  });

  private readonly definition = this.RULE("definition", (): Definition => {
    this.CONSUME(t("def"));
    const name = this.CONSUME(t("name")).image;
    const parameters: string[] = [];
    this.OPTION(() => {
      this.CONSUME(t("("));
      this.AT_LEAST_ONE_SEP({ SEP: t(";"), DEF: () => parameters.push(this.SUBRULE(this.parameter)) });
      this.CONSUME(t(")"));
    });
    const body = this.#queryAfter(":");
    this.CONSUME(t(";"));
    return { name, parameters, body };
  });

  private readonly parameter = this.RULE("parameter", (): string => {
    return this.OR([{ ALT: () => this.CONSUME(t("name")) }, { ALT: () => this.CONSUME(t("variable")) }]).image;
  });

  private readonly label = this.RULE("label", (): Expression => {
    this.CONSUME(t("label"));
    return { kind: "label", name: this.CONSUME(t("variable")).image, body: this.#queryAfter("|") };
  });

  private readonly binding = this.RULE("binding", (): Expression => {
    const source = this.SUBRULE(this.expression);
    const patterns = this.OPTION(() => this.SUBRULE(this.patterns));
    return patterns ? { kind: "bind", source, patterns, body: this.#queryAfter("|") } : source;
  });

  private readonly patterns = this.RULE("patterns", (): Pattern[] => {
    const patterns: Pattern[] = [];
    this.CONSUME(t("as"));
    this.AT_LEAST_ONE_SEP({ SEP: t("?//"), DEF: () => patterns.push(this.SUBRULE(this.pattern)) });
    return patterns;
  });

  private readonly pattern = this.RULE("pattern", (): Pattern => {
    const parts: PatternPart[] = [];
    const element = (): number => parts.push({ key: constant(parts.length), pattern: this.SUBRULE(this.pattern) });
    const array = (): Pattern => {
      this.CONSUME(t("["));
      this.AT_LEAST_ONE_SEP({ SEP: t(","), DEF: element });
      this.CONSUME(t("]"));
      return { parts };
    };
    const object = (): Pattern => {
      this.CONSUME(t("{"));
      this.AT_LEAST_ONE_SEP1({ SEP: t(","), DEF: () => parts.push(this.SUBRULE(this.patternEntry)) });
      this.CONSUME(t("}"));
      return { parts };
    };
    const name = (): Pattern => ({ name: this.CONSUME(t("variable")).image, parts });
    return this.#nested(() => this.OR([{ ALT: name }, { ALT: array }, { ALT: object }]));
  });

  private readonly patternEntry = this.RULE("patternEntry", (): PatternPart => {
    const inner = (occurrence: number): Pattern => {
      this.consume(occurrence, t(":"));
      return this.subrule(occurrence, this.pattern);
    };
    const named = (): PatternPart => {
      const name = this.CONSUME(t("variable")).image;
      const pattern = this.OPTION(() => inner(0));
      const key = constant(name.slice(1));
      return { key, pattern: { name, parts: pattern ? [{ key: identity, pattern }] : [] } };
    };
    return this.OR([{ ALT: named }, { ALT: () => ({ key: this.SUBRULE(this.key), pattern: inner(1) }) }]);
  });

  private readonly expression = this.RULE("expression", (): Expression => {
    const operands = [this.SUBRULE(this.term)];
    const operators: IToken[] = [];
    this.MANY(() => {
      operators.push(this.CONSUME(t("operator")));
      operands.push(this.SUBRULE1(this.term));
    });
    return this.ACTION(() => build.applyOperators(operands, operators));
  });

  private readonly term = this.RULE("term", (): Expression => {
    const termAfter = (opener: string, occurrence: number): Expression => {
      this.consume(occurrence, t(opener));
      return this.#nested(() => this.subrule(occurrence, this.term));
    };
    return this.OR([
      { ALT: () => build.negation(termAfter("-", 0)) },
      { ALT: () => ({ kind: "try", body: termAfter("try", 1), handler: this.OPTION(() => termAfter("catch", 2)) }) },
      { ALT: () => this.SUBRULE(this.postfix) },
    ]);
  });

  private readonly postfix = this.RULE("postfix", (): Expression => {
    let term = this.SUBRULE(this.primary);
    let afterIndex = this.ACTION(() => this.LA(0).image !== ")");
    const forgive = (): undefined => {
      this.CONSUME(t("?"));
      term = build.optional(term, afterIndex);
    };
    this.MANY(() => {
      const indexed = this.OR<Expression | undefined>([
        { ALT: forgive },
        { ALT: () => this.SUBRULE(this.suffix, { ARGS: [term] }) },
      ]);
      afterIndex = indexed !== undefined;
      term = indexed ?? term;
    });
    return term;
  });

  private readonly suffix = this.RULE("suffix", (target: Expression): Expression => {
    const dotted = (): Expression => {
      this.CONSUME(t("."));
      return this.OR1([
        { ALT: () => ({ kind: "index", target, key: this.SUBRULE(this.string) }) },
        { ALT: () => this.SUBRULE1(this.brackets, { ARGS: [target] }) },
      ]);
    };
    return this.OR([
      { ALT: () => build.field(target, this.CONSUME(t("field")).image.slice(1)) },
      { ALT: () => this.SUBRULE(this.brackets, { ARGS: [target] }) },
      { ALT: dotted },
    ]);
  });

  private readonly brackets = this.RULE("brackets", (target: Expression): Expression => {
    this.CONSUME(t("["));
    const start = this.OPTION(() => this.SUBRULE(this.query));
    const colon = this.OPTION1(() => this.CONSUME(t(":")));
    const end = this.OPTION2({ GATE: () => colon !== undefined, DEF: () => this.SUBRULE1(this.query) });
    const closer = this.CONSUME(t("]"));
    if (colon && !start && !end) throw build.unexpected(closer);
    const key = colon ? build.sliceKey(start, end) : start;
    return key ? { kind: "index", target, key } : { kind: "iterate", target };
  });

  private readonly primary = this.RULE("primary", (): Expression => {
    const dot = (): Expression => {
      this.CONSUME(t("."));
      return this.OPTION(() => build.lookUp(this.SUBRULE1(this.string))) ?? identity;
    };
    const array = (): Expression => {
      this.CONSUME(t("["));
      const body = this.OPTION1(() => this.SUBRULE(this.query));
      this.CONSUME(t("]"));
      return body ? { kind: "array", body } : constant([]);
    };
    const leave = (): Expression => {
      this.CONSUME(t("break"));
      const label = this.CONSUME1(t("variable"));
      return { kind: "break", name: label.image, span: build.spanOf(label) };
    };
    return this.OR([
      { ALT: () => build.field(identity, this.CONSUME(t("field")).image.slice(1)) },
      { ALT: dot },
      { ALT: () => this.CONSUME(t("..")) && call("_descendants") },
      { ALT: () => constant(parseNumber(this.CONSUME(t("number")).image) ?? null) },
      { ALT: () => build.variable(this.CONSUME(t("variable"))) },
      { ALT: () => this.SUBRULE(this.string) },
      { ALT: () => this.SUBRULE(this.invocation) },
      { ALT: () => this.SUBRULE(this.group) },
      { ALT: () => this.SUBRULE(this.object) },
      { ALT: () => this.SUBRULE(this.conditional) },
      { ALT: () => this.SUBRULE(this.loop) },
      { ALT: array },
      { ALT: leave },
    ]);
  });

  private readonly group = this.RULE("group", (): Expression => {
    const body = this.#queryAfter("(");
    this.CONSUME(t(")"));
    return body;
  });

  private readonly invocation = this.RULE("invocation", (): Expression => {
    const name = this.CONSUME(t("name"));
    const args: Expression[] = [];
    this.OPTION(() => {
      this.CONSUME(t("("));
      this.AT_LEAST_ONE_SEP({ SEP: t(";"), DEF: () => args.push(this.SUBRULE(this.query)) });
      this.CONSUME(t(")"));
    });
    return build.invocation(name, args);
  });

  private readonly conditional = this.RULE("conditional", (): Expression => {
    const branches = [{ test: this.#queryAfter("if"), yes: this.#queryAfter("then", 1) }];
    this.MANY(() => branches.push({ test: this.#queryAfter("elif", 2), yes: this.#queryAfter("then", 3) }));
    const otherwise = this.OPTION(() => this.#queryAfter("else", 4)) ?? identity;
    this.CONSUME(t("end"));
    return branches.reduceRight((no: Expression, branch): Expression => ({ kind: "if", ...branch, no }), otherwise);
  });

  private readonly loop = this.RULE("loop", (): Expression => {
    const keyword = this.OR([{ ALT: () => this.CONSUME(t("reduce")) }, { ALT: () => this.CONSUME(t("foreach")) }]);
    const binding: Binding = {
      source: this.#nested(() => this.SUBRULE(this.expression)),
      patterns: this.SUBRULE(this.patterns),
    };
    const steps = { ...binding, initial: this.#queryAfter("("), update: this.#queryAfter(";", 1) };
    const extract = this.OPTION({ GATE: () => keyword.image === "foreach", DEF: () => this.#queryAfter(";", 2) });
    this.CONSUME(t(")"));
    return keyword.image === "reduce"
      ? { kind: "reduce", ...steps }
      : { kind: "foreach", ...steps, extract: extract ?? identity };
  });

  /** A string, a format, or a string with a format for what it interpolates. */
  private readonly string = this.RULE("string", (): Expression => {
    const formatted = (): Expression => {
      const format = this.CONSUME(t("format")).image.slice(1);
      return this.OPTION(() => this.SUBRULE1(this.quoted, { ARGS: [format] })) ?? call("format", constant(format));
    };
    return this.OR([{ ALT: () => this.SUBRULE(this.quoted, { ARGS: ["text"] }) }, { ALT: formatted }]);
  });

  private readonly quoted = this.RULE("quoted", (format: string): Expression => {
    const parts: (string | Expression)[] = [];
    const interpolation = (): Expression => {
      const body = this.#queryAfter("interpolation");
      this.CONSUME(t(")"));
      return body;
    };
    this.CONSUME(t("quote"));
    this.MANY(() => parts.push(this.OR([{ ALT: () => this.CONSUME(t("text")).payload }, { ALT: interpolation }])));
    this.CONSUME(t("endQuote"));
    return build.stringOf(parts, format);
  });

  private readonly object = this.RULE("object", (): Expression => {
    const entries: Entry[] = [];
    let open = true;
    this.CONSUME(t("{"));
    const entry = (): void => {
      entries.push(this.SUBRULE(this.entry));
      open = this.OPTION(() => this.CONSUME(t(","))) !== undefined;
    };
    this.MANY({ GATE: () => open, DEF: entry });
    this.CONSUME(t("}"));
    return { kind: "object", entries };
  });

  private readonly entry = this.RULE("entry", (): Entry => {
    const first = this.ACTION(() => this.LA(1));
    const key = this.OR([
      { ALT: () => build.variable(this.CONSUME(t("variable"))) },
      { ALT: () => this.SUBRULE(this.key) },
    ]);
    const stages: Expression[] = [];
    this.OPTION(() => {
      this.CONSUME(t(":"));
      this.#nested(() => this.AT_LEAST_ONE_SEP({ SEP: t("|"), DEF: () => stages.push(this.SUBRULE(this.expression)) }));
    });
    if (stages.length > 0) return { key, value: build.pipeline(stages) };
    if (first.image === "(") throw build.unexpected(first);
    return key.kind === "variable"
      ? { key: constant(key.name.slice(1)), value: key }
      : { key, value: build.lookUp(key) };
  });

  private readonly key = this.RULE("key", (): Expression => {
    return this.OR([
      { ALT: () => constant(this.CONSUME(t("name")).image) },
      { ALT: () => constant(this.CONSUME(t("keyword")).image) },
      { ALT: () => this.SUBRULE(this.string) },
      { ALT: () => this.SUBRULE(this.group) },
    ]);
  });
}

let grammar: Grammar | undefined;

/** Throws a `ProgramError`. */
export function parseModule(source: string, budget: Budget): Module {
  return runTaskSync(parseModuleInTurns(source, budget));
}

export function* parseModuleInTurns(source: string, budget: Budget): Task<Module> {
  budget.require("maxScriptSize", source.length);
  const tokens = yield* scan(source, budget);
  grammar ??= new Grammar();
  const module = grammar.parse(tokens, source.length);
  if (isLong(source)) yield turn;
  return module;
}
