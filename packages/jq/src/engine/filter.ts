import { isTask, patiently } from "@x/kernel";
import { preview, raise } from "../values/errors.ts";
import type { Value } from "../values/value.ts";
import type { Machine } from "./machine.ts";

/** Within `path(f)`: the last place that was reached from its input, and the value there. */
export interface Place {
  readonly parent: Place | undefined;
  readonly key: Value;
  readonly value: Value;
}

/** `undefined` unless paths are being tracked. */
export type Trail = Place | undefined;
export type Emit = (value: Value, trail: Trail) => void;

/** One call of a function. */
export interface Activation {
  readonly depth: number;
  readonly exit: Emit | undefined;
  /** How many tail calls have followed it, which is how jq's loops go round. */
  rounds: number;
}

/** A filter that was passed as an argument, and the frame that it was written in. */
export interface Closure {
  readonly filter: Filter;
  readonly frame: Frame;
}

/** Holds one variable, argument or label. A `Scope` knows how many parents up each is. */
export interface Frame {
  readonly parent: Frame | undefined;
  readonly slot: Value | Closure;
  readonly activation: Activation;
}

export type Run = (input: Value, trail: Trail, frame: Frame, emit: Emit) => void;
export type Direct = (input: Value, frame: Frame) => Value;

export interface Filter {
  readonly run: Run;
  /** A faster way, for a filter that has exactly one output and never waits, when its path is not wanted. */
  readonly direct: Direct | undefined;
  /** Whether the direct way may come to lengthy work, for which only `run` gives way. */
  readonly lengthy?: boolean;
}

export const rootFrame: Frame = { parent: undefined, slot: null, activation: { depth: 0, exit: undefined, rounds: 0 } };

export function extend(frame: Frame, slot: Value | Closure): Frame {
  return { parent: frame, slot, activation: frame.activation };
}

export function ancestor(frame: Frame, distance: number): Frame {
  let found = frame;
  for (let left = distance; left > 0; left--) found = found.parent!;
  return found;
}

export function streaming(run: Run): Filter {
  return { run, direct: undefined };
}

/** A filter that computes one new value. */
export function computed(direct: Direct): Filter {
  return { direct, run: (input, trail, frame, emit) => emit(direct(input, frame), trail) };
}

/** A filter that can be part of a path, and goes the direct way, if there is one, when it is not. */
export function tracking(run: Run, direct: Direct | undefined): Filter {
  if (!direct) return streaming(run);
  return {
    direct,
    run: (input, trail, frame, emit) => (trail ? run(input, trail, frame, emit) : emit(direct(input, frame), trail)),
  };
}

/** The same filter, which gives way if its direct way comes to lengthy work. */
export function patient(machine: Machine, { run, direct }: Filter): Filter {
  if (!direct) return streaming(run);
  return {
    direct,
    lengthy: true,
    run(input, trail, frame, emit) {
      if (trail) return run(input, trail, frame, emit);
      const value = patiently(machine.budget, direct, input, frame);
      if (isTask(value)) machine.await(value, (result) => emit(result, trail));
      else emit(value, trail);
    },
  };
}

export function directsOf(filters: readonly Filter[]): Direct[] | undefined {
  return filters.every((filter) => filter.direct) ? filters.map((filter) => filter.direct!) : undefined;
}

/** Calls `visit` with each output, and keeps JavaScript's stack shallow. */
export function each(machine: Machine, filter: Filter, input: Value, trail: Trail, frame: Frame, visit: Emit): void {
  if (filter.direct && !filter.lengthy && !trail && !machine.mustUnwind()) {
    visit(filter.direct(input, frame), trail);
    return;
  }
  filter.run(input, trail, frame, (value, reached) => {
    if (machine.mustUnwind()) machine.later(() => visit(value, reached));
    else visit(value, reached);
  });
}

/** Calls `visit` with each combination of the filters' outputs. The last filter varies fastest. */
export function eachCombination(
  machine: Machine,
  filters: readonly Filter[],
  input: Value,
  frame: Frame,
  visit: (values: Value[]) => void,
): void {
  const values: Value[] = [];
  const choose = (position: number): void => {
    const filter = filters[position];
    if (!filter) {
      visit(values.slice());
      return;
    }
    each(machine, filter, input, undefined, frame, (value) => {
      values[position] = value;
      choose(position + 1);
    });
  };
  choose(0);
}

/** A filter that makes a value of each combination of other filters' outputs. */
export function combining(
  machine: Machine,
  filters: readonly Filter[],
  make: (values: Value[], input: Value) => Value,
): Filter {
  const directs = directsOf(filters);
  if (directs)
    return computed((input, frame) =>
      make(
        directs.map((direct) => direct(input, frame)),
        input,
      ),
    );
  return streaming((input, trail, frame, emit) =>
    eachCombination(machine, filters, input, frame, (values) => emit(make(values, input), trail)),
  );
}

/** Gives `produce` a function that gathers values, and calls `finish` with them once it has no more. */
export function gather(
  machine: Machine,
  produce: (keep: (value: Value) => void) => void,
  finish: (items: Value[]) => void,
): void {
  const items: Value[] = [];
  machine.push({ resume: () => finish(items), held: items });
  produce((value) => machine.budget.require("maxArrayElements", items.push(value)));
}

function startTrail(value: Value): Place {
  return { parent: undefined, key: null, value };
}

/** As in jq, a value is on the trail if it is the very one that the trail led to. */
export function isOnTrail(value: Value, place: Place): boolean {
  return Object.is(place.value, value);
}

export function step(trail: Trail, from: Value, key: Value, value: Value): Trail {
  if (!trail) return undefined;
  if (isOnTrail(from, trail)) return { parent: trail, key, value };
  return raise(`Invalid path expression near attempt to access element ${preview(key)} of ${preview(from)}`);
}

/** Calls `visit` with the path of each output. */
export function eachPath(
  machine: Machine,
  filter: Filter,
  input: Value,
  frame: Frame,
  visit: (path: Value[], value: Value) => void,
): void {
  each(machine, filter, input, startTrail(input), frame, (value, trail) => {
    if (!isOnTrail(value, trail!)) raise(`Invalid path expression with result ${preview(value)}`);
    const path: Value[] = [];
    for (let place = trail!; place.parent; place = place.parent) path.push(place.key);
    machine.budget.charge(path.length >> 2);
    visit(path.reverse(), value);
  });
}
