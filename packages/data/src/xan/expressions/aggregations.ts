import { commit, compareText, type Process } from "@x/kernel";
import { Failure } from "@x/utility";
import { Moments, quantile } from "../statistics.ts";
import { type Row, sizeOfRow } from "../table.ts";
import { Tally } from "../tally.ts";
import { columnsIn, compileExpression, type Evaluate, requireArity } from "./compile.ts";
import { type Expression, parseClauses } from "./parser.ts";
import { isMissing, isTrue, toNumber, toText, type Value } from "./values.ts";

interface Accumulator {
  add(value: Value): void;
  /** `parameter` is the aggregation's second argument. */
  result(parameter: Value | undefined): Value;
}

interface Aggregation {
  readonly arity: readonly [number, number];
  /** Empty cells are skipped unless this is set. */
  readonly seesMissing?: boolean;
  start(process: Process): Accumulator;
}

function folding<State>(
  begin: (process: Process) => State,
  add: (state: State, value: Value, process: Process) => unknown,
  result: (state: State, parameter: Value | undefined) => Value,
): Aggregation {
  return {
    arity: [1, 1],
    start(process) {
      const state = begin(process);
      return { add: (value) => add(state, value, process), result: (parameter) => result(state, parameter) };
    },
  };
}

function ofMoments(read: (moments: Moments) => number, fewest = 1): Aggregation {
  return folding(
    () => new Moments(),
    (moments, value) => moments.add(toNumber(value)),
    (moments) => (moments.count < fewest ? null : read(moments)),
  );
}

function ofTally(read: (tally: Tally, separator: string) => Value): Aggregation {
  return folding(
    (process) => new Tally(process),
    (tally, value) => tally.add(toText(value)),
    (tally, separator) => read(tally, toText(separator ?? "|")),
  );
}

function ofAll<T>(
  convert: (value: Value) => T,
  read: (items: T[], parameter: Value | undefined) => Value,
): Aggregation {
  const add = (items: T[], value: Value, process: Process): void => {
    process.hold(sizeOfRow([toText(value)]));
    items.push(convert(value));
  };
  return folding(
    (): T[] => [],
    add,
    (items, parameter) => (items.length > 0 ? read(items, parameter) : null),
  );
}

function choosing(replaces: (candidate: string, kept: string) => boolean): Aggregation {
  const add = (state: { kept: string | null }, value: Value): void => {
    if (state.kept === null || replaces(toText(value), state.kept)) state.kept = toText(value);
  };
  return folding(
    () => ({ kept: null }),
    add,
    ({ kept }) => kept,
  );
}

function ofTruths(read: (truths: Moments) => Value): Aggregation {
  return {
    ...folding(
      () => new Moments(),
      (truths, value) => truths.add(Number(isTrue(value))),
      read,
    ),
    seesMissing: true,
  };
}

function ofQuantile(fixed?: number): Aggregation {
  return ofAll(toNumber, (numbers, parameter) => {
    const fraction = fixed ?? toNumber(parameter!);
    if (fraction < 0 || fraction > 1) throw new Failure("a quantile lies between 0 and 1");
    return quantile(numbers, fraction);
  });
}

const mean = ofMoments((moments) => moments.mean);
const variance = ofMoments((moments) => moments.variance);
const deviation = ofMoments((moments) => Math.sqrt(moments.variance));

const aggregations = new Map(
  Object.entries<Aggregation>({
    count: { ...ofTruths((truths) => truths.sum.value), arity: [0, 1] },
    all: ofTruths((truths) => truths.sum.value === truths.count),
    any: ofTruths((truths) => truths.sum.value > 0),
    ratio: ofTruths((truths) => (truths.count > 0 ? truths.mean : null)),
    sum: ofMoments((moments) => moments.sum.value, 0),
    min: ofMoments((moments) => moments.min),
    max: ofMoments((moments) => moments.max),
    mean,
    avg: mean,
    var: variance,
    var_pop: variance,
    stddev: deviation,
    stddev_pop: deviation,
    var_sample: ofMoments((moments) => moments.sampleVariance, 2),
    stddev_sample: ofMoments((moments) => Math.sqrt(moments.sampleVariance), 2),
    q1: ofQuantile(0.25),
    median: ofQuantile(0.5),
    q3: ofQuantile(0.75),
    quantile: { ...ofQuantile(), arity: [2, 2] },
    first: choosing(() => false),
    last: choosing(() => true),
    lex_first: choosing((candidate, kept) => compareText(candidate, kept) < 0),
    lex_last: choosing((candidate, kept) => compareText(candidate, kept) > 0),
    cardinality: ofTally((tally) => tally.counts.size),
    mode: ofTally((tally) => tally.ranked()[0]?.[0] ?? null),
    distinct_values: {
      ...ofTally((tally, separator) => [...tally.counts.keys()].sort(compareText).join(separator)),
      arity: [1, 2],
    },
    values: { ...ofAll(toText, (texts, separator) => texts.join(toText(separator ?? "|"))), arity: [1, 2] },
  }),
);

/** Longer separators could multiply the size of a result past what has been paid for. */
const longestSeparator = 64;

interface Column {
  readonly aggregation: Aggregation;
  readonly evaluate: Evaluate;
  readonly parameter: Value | undefined;
}

/** A list such as `count(), sum(price * amount) as total`, ready to be run over any number of groups. */
export class Aggregator {
  readonly names: Row;
  /** The names of the columns that it reads. */
  readonly inputs: Row;
  readonly #process: Process;
  readonly #columns: readonly Column[];

  constructor(process: Process, source: string, headers: Row) {
    const clauses = parseClauses(source, process.budget);
    this.#process = process;
    this.names = clauses.map(({ name }) => name);
    this.inputs = clauses.flatMap(({ expression }) => columnsIn(expression));
    this.#columns = clauses.map(({ name, expression }) => this.#compile(name, expression, headers));
  }

  #compile(name: string, expression: Expression, headers: Row): Column {
    const aggregation = expression.kind === "call" ? aggregations.get(expression.name) : undefined;
    if (expression.kind !== "call" || !aggregation) {
      throw new Failure(`${name} is not a supported aggregation; use one of ${[...aggregations.keys()].join(", ")}`);
    }
    requireArity(expression.name, expression.args.length, aggregation.arity);
    const [subject, parameter] = expression.args;
    if (parameter && (parameter.kind !== "literal" || toText(parameter.value).length > longestSeparator)) {
      throw new Failure(`the second argument of ${expression.name} must be a short constant`);
    }
    const evaluate = subject ? compileExpression(subject, { headers, budget: this.#process.budget }) : () => true;
    return { aggregation, evaluate, parameter: parameter?.value };
  }

  startGroup(): Group {
    this.#process.hold(256 * this.#columns.length);
    const accumulators = this.#columns.map(({ aggregation }) => aggregation.start(this.#process));
    return {
      add: (row, index) => {
        for (const [position, { aggregation, evaluate }] of this.#columns.entries()) {
          const value = evaluate(row, index);
          if (aggregation.seesMissing || !isMissing(value)) accumulators[position]!.add(value);
          commit(this.#process.budget);
        }
      },
      results: () =>
        accumulators.map((accumulator, position) => toText(accumulator.result(this.#columns[position]!.parameter))),
    };
  }
}

export interface Group {
  add(row: Row, index: number): undefined;
  results(): Row;
}
