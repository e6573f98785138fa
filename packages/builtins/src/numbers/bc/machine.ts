import { call, type Process, type Task, turn } from "@x/kernel";
import { Arithmetic, type Decimal, negate, whole, zero } from "./decimals.ts";
import { RuntimeError } from "./integers.ts";
import { Output } from "./output.ts";
import { type Cells, Storage } from "./storage.ts";
import type { Argument, Definition, Expression, Local, Place, Statement } from "./syntax.ts";

/** Thrown by `halt` and `quit`. */
export class Halt {}

/** How a statement ended, if not by reaching its end. A number is what `return` gave. */
type Flow = "break" | "continue" | Decimal | undefined;

type Node<Kind> = Extract<Expression | Statement, { kind: Kind }>;

const maxIndex = 16_777_215;
const settingRanges = { scale: [0, 2 ** 31 - 1], ibase: [2, 36], obase: [2, 2 ** 31 - 1] } as const;
const comparisons: Readonly<Record<string, (difference: bigint) => boolean>> = {
  "<": (difference) => difference < 0n,
  "<=": (difference) => difference <= 0n,
  ">": (difference) => difference > 0n,
  ">=": (difference) => difference >= 0n,
  "==": (difference) => difference === 0n,
  "!=": (difference) => difference !== 0n,
};

export class Machine {
  readonly #process: Process;
  readonly #arithmetic: Arithmetic;
  readonly #storage: Storage;
  readonly #output: Output;
  readonly #readLine: () => Task<string | undefined>;
  readonly #functions = new Map<string, Definition>();
  readonly #library = new Set<Definition>();
  readonly #bases = { ibase: 10, obase: 10 };
  /** The calls in progress. Each reads its constants in the base that was set when it began. */
  readonly #frames: { readonly name: string; readonly base: number }[] = [];

  constructor(process: Process, readLine: () => Task<string | undefined>) {
    this.#process = process;
    this.#arithmetic = new Arithmetic(process.budget);
    this.#storage = new Storage(process);
    this.#output = new Output(process);
    this.#readLine = readLine;
  }

  /** Runs statements whose functions have decimal constants, whatever `ibase` is. */
  *loadLibrary(statements: readonly Statement[]): Task<void> {
    yield* this.run(statements);
    for (const definition of this.#functions.values()) this.#library.add(definition);
  }

  /** An error abandons the rest of the statements. */
  *run(statements: readonly Statement[]): Task<void> {
    try {
      for (const statement of statements) yield* this.#execute(statement);
    } catch (error) {
      if (!(error instanceof RuntimeError)) throw error;
      yield* this.#report("error", error.message);
      this.#frames.length = 0;
    }
  }

  #report(kind: string, message: string): Task<void> {
    return this.#process.stderr.write(`Runtime ${kind} (func=${this.#frames.at(-1)?.name ?? "(main)"}): ${message}\n`);
  }

  *#execute(statement: Statement): Task<Flow> {
    if (this.#process.budget.tick(4)) yield turn;
    switch (statement.kind) {
      case "define":
        this.#functions.set(statement.name, statement);
        return undefined;
      case "expression": {
        const { expression } = statement;
        const value = yield* expression.kind === "call" ? this.#call(expression) : this.#evaluate(expression);
        if (value && expression.kind !== "assign") yield* this.#print(value, "\n");
        return undefined;
      }
      case "print":
        for (const item of statement.items)
          yield* typeof item === "string" ? this.#output.write(item) : this.#print(yield* this.#evaluate(item), "");
        return undefined;
      case "block":
        for (const inner of statement.statements) {
          const flow = yield* this.#execute(inner);
          if (flow) return flow;
        }
        return undefined;
      case "if": {
        const branch = (yield* this.#holds(statement.condition)) ? statement.body : statement.otherwise;
        return branch && (yield* this.#execute(branch));
      }
      case "loop":
        return yield* this.#loop(statement);
      case "return":
        return statement.value ? yield* this.#evaluate(statement.value) : zero;
      case "halt":
        throw new Halt();
      default:
        return statement.kind;
    }
  }

  *#loop({ start, condition, step, body }: Node<"loop">): Task<Flow> {
    if (start) yield* this.#evaluate(start);
    while (!condition || (yield* this.#holds(condition))) {
      if (this.#process.budget.iterate()) yield turn;
      const flow = yield* this.#execute(body);
      if (flow === "break") break;
      if (typeof flow === "object") return flow;
      if (step) yield* this.#evaluate(step);
    }
    return undefined;
  }

  *#print(value: Decimal, ending: string): Task<void> {
    this.#storage.set(this.#storage.cells("last"), 0, value);
    yield* this.#output.write((yield* this.#arithmetic.format(value, this.#bases.obase)) + ending);
  }

  *#holds(condition: Expression): Task<boolean> {
    return (yield* this.#evaluate(condition)).units !== 0n;
  }

  *#evaluate(expression: Expression): Task<Decimal> {
    const arithmetic = this.#arithmetic;
    switch (expression.kind) {
      case "number":
        return yield* arithmetic.parse(expression.digits, this.#frames.at(-1)?.base ?? this.#bases.ibase);
      case "variable":
        return this.#load(expression, 0);
      case "element":
        return this.#load(expression, yield* this.#indexOf(expression));
      case "group":
        return yield* this.#evaluate(expression.operand);
      case "negate":
        return negate(yield* this.#evaluate(expression.operand));
      case "not":
        return whole(!(yield* this.#holds(expression.operand)));
      case "length":
        return whole(yield* arithmetic.length(yield* this.#evaluate(expression.operand)));
      case "scale":
        return whole((yield* this.#evaluate(expression.operand)).scale);
      case "sqrt":
        return yield* arithmetic.squareRoot(yield* this.#evaluate(expression.operand));
      case "binary":
        return yield* this.#binary(expression);
      case "assign":
      case "step":
        return yield* this.#update(expression);
      case "call": {
        const value = yield* this.#call(expression);
        if (!value) throw new RuntimeError(`Function ${expression.name} is void and has no value.`);
        return value;
      }
      case "read":
        return yield* this.#read();
    }
  }

  /** A long sum leans to the left, so that side is walked by a loop. */
  *#binary(expression: Node<"binary">): Task<Decimal> {
    const chain: Node<"binary">[] = [];
    let first: Expression = expression;
    for (; first.kind === "binary"; first = first.left) chain.push(first);
    let value = yield* this.#evaluate(first);
    while (chain.length > 0) {
      const { operator, right } = chain.pop()!;
      if (this.#process.budget.tick(4)) yield turn;
      if (operator === "&&") value = whole(value.units !== 0n && (yield* this.#holds(right)));
      else if (operator === "||") value = whole(value.units !== 0n || (yield* this.#holds(right)));
      else value = yield* this.#operate(operator, value, yield* this.#evaluate(right));
    }
    return value;
  }

  *#operate(operator: string, left: Decimal, right: Decimal): Task<Decimal> {
    const arithmetic = this.#arithmetic;
    switch (operator) {
      case "+":
        return yield* arithmetic.add(left, right);
      case "-":
        return yield* arithmetic.add(left, negate(right));
      case "*":
        return yield* arithmetic.multiply(left, right);
      case "/":
        return yield* arithmetic.divide(left, right);
      case "%":
        return yield* arithmetic.remainder(left, right);
      case "^":
        if (right.scale > 0) yield* this.#report("warning", "non-zero scale in exponent");
        return yield* arithmetic.raise(left, yield* arithmetic.toInteger(right));
      default:
        return whole(comparisons[operator]!((yield* arithmetic.add(left, negate(right))).units));
    }
  }

  *#update(expression: Node<"assign" | "step">): Task<Decimal> {
    const { place } = expression;
    const index = yield* this.#indexOf(place);
    const old = this.#load(place, index);
    const operator = expression.kind === "step" ? "+" : expression.operator;
    const operand = expression.kind === "step" ? whole(expression.by) : yield* this.#evaluate(expression.value);
    const value = operator ? yield* this.#operate(operator, old, operand) : operand;
    if (place.kind === "variable" && isSetting(place.name)) yield* this.#configure(place.name, value);
    else this.#storage.set(this.#cellsOf(place), index, value);
    return expression.kind === "step" && expression.givesOld ? old : value;
  }

  *#configure(name: keyof typeof settingRanges, value: Decimal): Task<void> {
    const wanted = yield* this.#arithmetic.toInteger(value);
    const [min, max] = settingRanges[name];
    const setting = Math.min(max, Math.max(min, wanted));
    if (setting !== wanted)
      yield* this.#report("warning", `${name} too ${wanted < min ? "small" : "large"}, set to ${setting}`);
    if (name === "scale") this.#arithmetic.scale = setting;
    else this.#bases[name] = setting;
  }

  *#indexOf(place: Place): Task<number> {
    if (place.kind === "variable") return 0;
    const index = yield* this.#arithmetic.toInteger(yield* this.#evaluate(place.index));
    if (index < 0 || index > maxIndex) throw new RuntimeError(`Array ${place.name} subscript out of bounds.`);
    return index;
  }

  #cellsOf({ kind, name }: Place): Cells {
    return this.#storage.cells(kind === "variable" ? name : `${name}[]`);
  }

  #load(place: Place, index: number): Decimal {
    const { kind, name } = place;
    if (kind === "variable" && isSetting(name))
      return whole(name === "scale" ? this.#arithmetic.scale : this.#bases[name]);
    return this.#storage.get(this.#cellsOf(place), index);
  }

  /** Gives nothing for a void function. */
  *#call({ name, args }: Node<"call">): Task<Decimal | undefined> {
    const definition = this.#functions.get(name);
    if (!definition) throw new RuntimeError(`Function ${name} not defined.`);
    const { parameters, locals, body, isVoid } = definition;
    if (args.length !== parameters.length) throw new RuntimeError("Parameter number mismatch");
    this.#process.budget.require("maxCallDepth", this.#frames.length + 1);
    const passed: Cells[] = [];
    for (const [index, parameter] of parameters.entries()) passed.push(yield* this.#pass(args[index]!, parameter));
    const restorers = [...parameters, ...locals].map((local, index) =>
      this.#storage.bind(
        local.kind === "variable" ? local.name : `${local.name}[]`,
        passed[index] ?? new Map(),
        local.kind === "reference",
      ),
    );
    this.#frames.push({ name, base: this.#library.has(definition) ? 10 : this.#bases.ibase });
    try {
      const flow = yield* call(this.#execute(body));
      this.#frames.pop();
      if (isVoid) return undefined;
      return typeof flow === "object" ? flow : zero;
    } finally {
      for (const restore of restorers.reverse()) restore();
    }
  }

  *#pass(argument: Argument, { name, kind }: Local): Task<Cells> {
    if ((argument.kind === "array") === (kind === "variable"))
      throw new RuntimeError(`Parameter type mismatch, parameter ${name}.`);
    if (argument.kind !== "array") return this.#storage.set(new Map(), 0, yield* this.#evaluate(argument));
    const cells = this.#storage.cells(`${argument.name}[]`);
    return kind === "reference" ? cells : this.#storage.copy(cells);
  }

  *#read(): Task<Decimal> {
    const [, sign, digits] = /^\s*([-+]?)([\dA-Z]*\.?[\dA-Z]*)\s*$/.exec((yield* this.#readLine()) ?? "") ?? [];
    if (!digits) throw new RuntimeError("read() needs a line with one number");
    const value = yield* this.#arithmetic.parse(digits, this.#bases.ibase);
    return sign === "-" ? negate(value) : value;
  }
}

function isSetting(name: string): name is keyof typeof settingRanges {
  return name === "scale" || name === "ibase" || name === "obase";
}
