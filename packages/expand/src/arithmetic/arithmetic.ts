import type { Eventually, Task } from "@x/kernel";
import type { ArithmeticText, Word, WordPart } from "@x/parser";
import { ArithmeticError, type ExpandContext, ExpansionError, type Integer, type Scalar } from "../context.ts";
import { chain, type Expansion, expandAll } from "../expansion.ts";
import { memoize } from "../memoize.ts";
import { concatenate } from "../text/characters.ts";
import { compilePieces, settings } from "../words/pieces.ts";
import { compileScalar, joinPieces } from "../words/strings.ts";
import { type Evaluator, type Frame, topFrame } from "./evaluator.ts";
import { plainInteger } from "./integers.ts";
import { compileExpression } from "./operators.ts";
import { maxDepth, parseExpression, tooDeep } from "./parser.ts";
import { Fault, holeAt, holeMark, holeText, maxHoles } from "./source.ts";

/** Compiles an expression with expansions in it. Results are 64 bits wide and wrap; zero is always the number 0. */
export function compileArithmetic(text: ArithmeticText | Word): Expansion<Integer> {
  if (text.parts.length > maxHoles) return chain(expandArithmeticText(text), evaluateArithmetic);
  const holes: Expansion<Scalar>[] = [];
  let source = "";
  for (const part of partsOf(text)) {
    source += part.type === "Literal" ? part.value : holeText(holes.length);
    if (part.type !== "Literal") holes.push(compileScalar([part], "quoted"));
  }
  const evaluate = compileSource(source);
  if (holes.length === 0) return (context) => evaluate(context, topFrame);
  return chain(
    (context) => expandAll(holes, context),
    (values, context) => evaluate(context, { holes: values, depth: 0 }),
  );
}

/** In arithmetic `$'…'` is decoded, but keeps its quotes. */
function partsOf({ type, parts }: ArithmeticText | Word): readonly WordPart[] {
  if (type === "Word") return parts;
  return parts.map((part) =>
    part.type === "AnsiQuoted" ? { ...part, type: "Literal", value: `'${part.value}'` } : part,
  );
}

/** Evaluates text that has been expanded already, as `let` and integer variables do. */
export function evaluateArithmetic(text: string, context: ExpandContext): Eventually<Integer> {
  return plainInteger(text) ?? evaluateSource(text, context, topFrame);
}

/** `evaluateArithmetic` for a subscript or an integer variable's value, where an error gives up all the input. */
export function evaluateStrictly(text: string, context: ExpandContext): Eventually<Integer> {
  return strictly(evaluateArithmetic, text, context);
}

export function strictly<A, B>(
  evaluate: (first: A, second: B) => Eventually<Integer>,
  first: A,
  second: B,
): Eventually<Integer> {
  try {
    const value = evaluate(first, second);
    return typeof value === "object" ? strictlyLater(value) : value;
  } catch (error) {
    throw escalate(error);
  }
}

function* strictlyLater(task: Task<Integer>): Task<Integer> {
  try {
    return yield* task;
  } catch (error) {
    throw escalate(error);
  }
}

function escalate(error: unknown): unknown {
  return error instanceof ArithmeticError ? new ExpansionError(error.message, "input") : error;
}

/** The expression as `set -x` shows it: expanded, but not evaluated. */
export function expandArithmeticText(text: ArithmeticText | Word): Expansion<string> {
  return joinPieces(compilePieces(partsOf(text), settings.quoted));
}

/** Evaluates text that another expression led to. */
export function evaluateSource(source: string, context: ExpandContext, frame: Frame): Eventually<Integer> {
  // A compiled expression takes far more memory than its text, so its length counts as tokens.
  context.budget.require("maxTokens", source.length >> 1);
  context.budget.charge(1 + source.length);
  return compileKnownSource(source)(context, { holes: frame.holes, depth: frame.depth + 1 });
}

const compileKnownSource = memoize(compileSource);

/** Matches where a hole's digits would run into a neighbouring token, as in `10#$x` or `$a$b`. */
const gluedHole = /[\w#@]\0|\0.[\w#@[\0]/s;

/** The source is parsed once, and serves for as long as its holes hold plain numbers. */
function compileSource(source: string): Evaluator {
  const open = holesOutsideSubscripts(source);
  if (open.length === 0) return compileTree(source);
  const reparse: Evaluator = (context, frame) => evaluateSource(splice(source, open, frame, context), context, frame);
  if (open.some((at) => gluedHole.test(source.slice(Math.max(0, at - 1), at + 3)))) return reparse;
  const evaluate = compileTree(source, reparse);
  return (context, frame) => {
    for (const at of open) {
      const value = frame.holes[holeAt(source, at)] ?? "";
      const number = typeof value === "number" ? value : plainInteger(value);
      if (number === undefined || (number < 0 && source[at - 1] === "-")) return reparse(context, frame);
    }
    return evaluate(context, frame);
  };
}

function compileTree(source: string, onBadSyntax?: Evaluator): Evaluator {
  try {
    const { expression, height } = parseExpression(source);
    const evaluate = compileExpression(expression, source);
    return (context, frame) => {
      if (frame.depth === 0) return evaluate(context, frame);
      if (frame.depth + height > maxDepth) throw new Fault(source, tooDeep, 0).toError(frame.holes);
      return evaluate(context, height === 0 ? frame : { holes: frame.holes, depth: frame.depth + height });
    };
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    if (onBadSyntax) return onBadSyntax;
    return (_, frame) => {
      throw fault.toError(frame.holes);
    };
  }
}

/** The offsets of the holes whose text is syntax. What is expanded inside a subscript is never expanded again. */
function holesOutsideSubscripts(source: string): number[] {
  const offsets: number[] = [];
  let depth = 0;
  for (let index = 0; index < source.length; index++) {
    const character = source[index];
    if (character === "[") depth++;
    else if (character === "]" && depth > 0) depth--;
    else if (character === holeMark && depth === 0) offsets.push(index);
  }
  return offsets;
}

function splice(source: string, offsets: readonly number[], frame: Frame, context: ExpandContext): string {
  let text = "";
  let from = 0;
  for (const at of offsets) {
    const value = `${frame.holes[holeAt(source, at)] ?? ""}`.replaceAll(holeMark, "");
    text = concatenate(text + source.slice(from, at), value, context);
    from = at + 2;
  }
  return text + source.slice(from);
}
