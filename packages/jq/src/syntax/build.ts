import type { IToken } from "@x/utility/chevrotain";
import { negate } from "../values/numbers.ts";
import { isNumber } from "../values/value.ts";
import { constant, type Expression, identity, ProgramError, type Span } from "./tree.ts";

export function spanOf(token: IToken): Span {
  return { start: token.startOffset, end: token.startOffset + token.image.length };
}

export function unexpected(token: IToken): ProgramError {
  return new ProgramError(`syntax error, unexpected '${token.image}'`, spanOf(token));
}

const [alternative, assignment, comparison] = [0, 1, 4];
const precedences = new Map(
  ["//", "= |= += -= *= /= %= //=", "or", "and", "== != < <= > >=", "+ -", "* / %"].flatMap((operators, level) =>
    operators.split(" ").map((operator) => [operator, level] as const),
  ),
);

function precedenceOf({ image }: IToken): number {
  return precedences.get(image)!;
}

/** Groups operands by the operators between them. */
export function applyOperators(operands: readonly Expression[], operators: readonly IToken[]): Expression {
  const values = [operands[0]!];
  const pending: IToken[] = [];
  const reduce = (): void => {
    const token = pending.pop()!;
    const [left, right] = values.splice(-2) as [Expression, Expression];
    if (precedenceOf(token) === assignment)
      values.push({ kind: "assign", operator: token.image.slice(0, -1), left, right });
    else values.push({ kind: "binary", operator: token.image, left, right });
  };
  for (const [position, token] of operators.entries()) {
    const level = precedenceOf(token);
    for (let top = pending.at(-1); top && precedenceOf(top) >= level; top = pending.at(-1)) {
      if (precedenceOf(top) === level && (level === assignment || level === comparison)) throw unexpected(token);
      if (precedenceOf(top) === alternative) break;
      reduce();
    }
    pending.push(token);
    values.push(operands[position + 1]!);
  }
  while (pending.length > 0) reduce();
  return values[0]!;
}

export function pipeline(stages: readonly Expression[]): Expression {
  return stages.reduceRight((right, left) => ({ kind: "pipe", left, right }));
}

export function field(target: Expression, name: string): Expression {
  return { kind: "index", target, key: constant(name) };
}

export function sliceKey(start = constant(null), end = constant(null)): Expression {
  const entries = [
    { key: constant("start"), value: start },
    { key: constant("end"), value: end },
  ];
  return { kind: "object", entries };
}

/** A `?` straight after an index forgives that index alone; after anything else, the whole term. */
export function optional(body: Expression, afterIndex: boolean): Expression {
  if (afterIndex && (body.kind === "index" || body.kind === "iterate")) return { ...body, optional: true };
  return { kind: "try", body, handler: undefined };
}

export function negation(body: Expression): Expression {
  return body.kind === "constant" && isNumber(body.value) ? constant(negate(body.value)) : { kind: "negate", body };
}

export function stringOf(parts: readonly (string | Expression)[], format: string): Expression {
  return parts.every((part) => typeof part === "string") ? constant(parts.join("")) : { kind: "string", format, parts };
}

const namedConstants = new Map([
  ["null", null],
  ["true", true],
  ["false", false],
]);

export function invocation(name: IToken, args: readonly Expression[]): Expression {
  const value = args.length === 0 ? namedConstants.get(name.image) : undefined;
  return value === undefined ? { kind: "call", name: name.image, args, span: spanOf(name) } : constant(value);
}

export function variable(token: IToken): Expression {
  return { kind: "variable", name: token.image, span: spanOf(token) };
}

/** The value of an entry that has only a key: `{a}` is `{a: .a}`. */
export function lookUp(key: Expression): Expression {
  return { kind: "index", target: identity, key };
}
