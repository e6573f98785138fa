import type { Budget } from "@x/kernel";
import type { Failure } from "@x/utility";
import { Node } from "../nodes/node.ts";
import { attributeSetters } from "../operators/attributes.ts";
import { collect, construct, type Entry, literal } from "../operators/construction.ts";
import { readEnvironment } from "../operators/environment.ts";
import { bind, pipe, reduce, union, variable } from "../operators/flow.ts";
import { descend, field, index, slice } from "../operators/paths.ts";
import { interpolate } from "../operators/strings.ts";
import { findFunction, findOperator, tightOperators } from "./library.ts";
import { badExpression, readString, scan, type Token } from "./scanner.ts";
import { type Filter, identity } from "./scope.ts";

export interface Dialect {
  readonly budget: Budget;
  readonly interpolates: boolean;
}

export function compile(expression: string, dialect: Dialect, depth = 0): Filter {
  return new Parser(expression, dialect, depth).program();
}

/**
 * The Go yq's grammar, from the loosest operator to the tightest: `,`; `and` and `or`; `|`; assignments and
 * comparisons; arithmetic and `//`. Operators of one level group from the right, so `2 * 3 + 1` is 8.
 */
class Parser {
  readonly #expression: string;
  readonly #dialect: Dialect;
  readonly #tokens: Token[];
  #position = 0;
  #depth: number;

  constructor(expression: string, dialect: Dialect, depth: number) {
    this.#expression = expression;
    this.#dialect = dialect;
    this.#tokens = scan(expression, dialect.budget);
    this.#depth = depth;
  }

  program(): Filter {
    const filter = this.#next.kind === "end" ? identity : this.#union();
    if (this.#next.kind !== "end") throw this.#error("an operator such as | must come before this");
    return filter;
  }

  get #next(): Token {
    return this.#tokens[this.#position]!;
  }

  #error(cause: string, { offset }: Token = this.#next): Failure {
    return badExpression(this.#expression, offset, cause);
  }

  #accept(...texts: string[]): string | undefined {
    return texts.includes(this.#next.text) ? this.#tokens[this.#position++]!.text : undefined;
  }

  #expect(...texts: string[]): string {
    const text = this.#accept(...texts);
    if (text === undefined) throw this.#error(`expected ${texts[0]}`);
    return text;
  }

  #nested<T>(parse: () => T): T {
    this.#dialect.budget.require("maxNesting", ++this.#depth);
    const result = parse();
    this.#depth--;
    return result;
  }

  #separated<T>(separator: string, parse: () => T): T[] {
    const items = [parse()];
    while (this.#accept(separator)) items.push(parse());
    return items;
  }

  #union(): Filter {
    return union(this.#separated(",", () => this.#logic()));
  }

  #logic(): Filter {
    const left = this.#pipeline();
    const word = this.#accept("and", "or");
    return word
      ? findOperator(word)!(
          left,
          this.#nested(() => this.#logic()),
        )
      : left;
  }

  #pipeline(): Filter {
    const stages: Filter[] = [];
    do stages.push(this.#stage());
    while (this.#accept("|"));
    return pipe(stages);
  }

  /** A variable lasts to the end of its pipeline, so `as` takes in the stages that follow. */
  #stage(): Filter {
    const source = this.#loose();
    const how = this.#accept("as", "ref");
    if (!how) return source;
    const { kind, text: name } = this.#next;
    if (kind !== "variable") throw this.#error(`${how} must be followed by a variable, such as $item`);
    this.#position++;
    if (this.#expect("|", "ireduce") === "|")
      return bind(
        source,
        name,
        how === "ref",
        this.#nested(() => this.#pipeline()),
      );
    this.#expect("(");
    const [start, step, ...extra] = this.#arguments().map(union);
    if (!step || extra.length > 0) throw this.#error("ireduce takes (START; STEP)");
    return reduce(source, name, start!, step);
  }

  #loose(): Filter {
    const left = this.#tight();
    const attribute = attributeSetters(this.#next.text);
    if (attribute) this.#position++;
    const { text } = this.#next;
    const operator = /^(\|?=c?|[-+!=<>]=|[<>])$/.test(text) ? findOperator(text) : undefined;
    if (attribute && text !== "=" && text !== "|=")
      throw this.#error("expected =; to read an attribute, put | before it");
    if (!operator) return left;
    this.#position++;
    const right = this.#nested(() => this.#loose());
    return attribute ? attribute(left, right, text === "|=") : operator(left, right);
  }

  #tight(): Filter {
    const left = this.#path();
    if (this.#next.kind !== "mark" || !tightOperators.test(this.#next.text)) return left;
    const operator = findOperator(this.#tokens[this.#position++]!.text)!;
    return operator(
      left,
      this.#nested(() => this.#tight()),
    );
  }

  /** An index is worked out on what its step started from, so in `.a.b[.i]` it is `.a.i`. */
  #path(): Filter {
    const steps: Filter[] = [];
    do {
      let step = this.#accept(".[") ? this.#index(identity) : this.#nested(() => this.#term());
      for (let count = 1; this.#accept("["); count++) {
        this.#dialect.budget.require("maxNesting", this.#depth + count);
        step = this.#index(step);
      }
      steps.push(step);
    } while (this.#next.kind === "path" || this.#next.text === ".[");
    return pipe(steps);
  }

  #index(subject: Filter): Filter {
    const bound = (): Filter | undefined =>
      /^(:|\]\??)$/.test(this.#next.text) ? undefined : this.#nested(() => this.#union());
    const first = bound();
    const isSlice = this.#accept(":");
    const second = isSlice ? bound() : undefined;
    const isOptional = this.#expect("]", "]?") === "]?";
    return isSlice ? slice(subject, first, second) : index(subject, first, isOptional);
  }

  #term(): Filter {
    const token = this.#next;
    const { kind, text } = token;
    if (kind !== "end") this.#position++;
    switch (kind) {
      case "path":
        return field(
          text
            .slice(1)
            .replace(/\?$/, "")
            .replace(/^"(.*)"$/s, "$1"),
          text.endsWith("?"),
        );
      case "variable":
        return variable(text);
      case "number":
        return literal(new Node("scalar", /^0x|^[-\d]+$/i.test(text) ? "!!int" : "!!float", text));
      case "string":
        return this.#string(text);
      case "environment":
        return readEnvironment(text.slice(0, text.indexOf("(")), text.slice(text.indexOf("(") + 1, -1));
      case "word":
        return this.#word(token);
      default:
        return this.#bracketed(token);
    }
  }

  #string(text: string): Filter {
    const pieces = readString(text, this.#dialect.interpolates);
    return interpolate(
      pieces.map((piece, place) => (place % 2 === 0 ? piece : compile(piece, this.#dialect, this.#depth))),
    );
  }

  #word(token: Token): Filter {
    const { text } = token;
    if (/^(true|false)$/i.test(text)) return literal(new Node("scalar", "!!bool", text));
    if (/^(null|~)$/i.test(text)) return literal(new Node("scalar", "!!null", text));
    findFunction(text, undefined, (cause) => this.#error(cause, token));
    const groups = this.#accept("(") ? this.#arguments() : [];
    // These two take a comma for the semicolon.
    const operands = /^(sub|with_dtf)$/.test(text) && groups.length === 1 ? groups[0]! : groups.map(union);
    return findFunction(text, operands.length, (cause) => this.#error(cause, token))(...operands);
  }

  /** What is between semicolons, and within that between commas. */
  #arguments(): Filter[][] {
    const groups = this.#separated(";", () => this.#separated(",", () => this.#logic()));
    this.#expect(")");
    return groups;
  }

  #bracketed(token: Token): Filter {
    switch (token.text) {
      case ".":
        return identity;
      case "..":
      case "...":
        return descend(token.text === "...");
      case "(":
        return this.#closed(this.#union(), ")");
      case "[":
        return this.#closed(collect(this.#next.text === "]" ? undefined : this.#union()), "]", "]?");
      case "{":
        return this.#closed(construct(this.#next.text === "}" ? [] : this.#separated(",", () => this.#entry())), "}");
      default:
        throw this.#error("expected a value or a path", token);
    }
  }

  #closed(filter: Filter, ...brackets: string[]): Filter {
    this.#expect(...brackets);
    return filter;
  }

  #entry(): Entry {
    if (this.#next.kind === "word" && /^[:,}]$/.test(this.#tokens[this.#position + 1]!.text)) {
      findFunction(this.#next.text, 0, () => this.#error('a key must be in quotes, as in {"name": .name}'));
    }
    const key = this.#logic();
    this.#expect(":");
    return [key, this.#logic()];
  }
}
