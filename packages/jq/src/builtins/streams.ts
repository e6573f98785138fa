import { type Emit, each, type Filter, gather, streaming, type Trail } from "../engine/filter.ts";
import { type Builtins, definitions, emitting, type Native, pure } from "../engine/library.ts";
import type { Choice, Machine } from "../engine/machine.ts";
import { iterate } from "../engine/navigation.ts";
import { itemsOf } from "../values/access.ts";
import { compare } from "../values/compare.ts";
import { Draft } from "../values/draft.ts";
import { raise } from "../values/errors.ts";
import { isContainer, isNumber, isTruthy, toDouble, type Value } from "../values/value.ts";

const range = emitting(({ machine }, _, args, emit, trail) => {
  const [from, upto, by = 1] = args.length === 1 ? [0, ...args] : args;
  if (!isNumber(from) || !isNumber(upto) || !isNumber(by)) return raise("Range bounds must be numeric");
  const [end, stride] = [toDouble(upto), toDouble(by)];
  let next = toDouble(from);
  let rounds = 0;
  const choice: Choice = {
    resume() {
      const current = next;
      if (stride > 0 ? current >= end : !(stride < 0 && current > end)) return;
      next += stride;
      machine.push(choice);
      machine.countIteration(++rounds);
      emit(current, trail);
    },
  };
  machine.push(choice);
});

/** A builtin whose first argument is a count of the second's outputs. */
function counting(complaint: string, start: (machine: Machine, count: number, emit: Emit) => Emit | undefined): Native {
  return ({ machine }, counts, source) =>
    streaming((input, trail, frame, emit) =>
      each(machine, counts, input, undefined, frame, (count) => {
        if (compare(count, 0, machine.budget) < 0) raise(complaint);
        const visit = start(machine, isNumber(count) ? toDouble(count) : raise("A count must be a number"), emit);
        if (visit) each(machine, source, input, trail, frame, visit);
      }),
    );
}

function take(machine: Machine, count: number, emit: Emit): Emit | undefined {
  if (count === 0) return undefined;
  const { height } = machine;
  let taken = 0;
  return (value, trail) => {
    if (++taken >= count) machine.cut(height);
    emit(value, trail);
  };
}

function drop(_: Machine, count: number, emit: Emit): Emit {
  let seen = 0;
  return (value, trail) => {
    if (++seen > count) emit(value, trail);
  };
}

/** `any` looks for a true verdict, and `all` for a false one. */
function search(wanted: boolean): Native {
  return ({ machine }, source, test) =>
    streaming((input, trail, frame, emit) => {
      const { height } = machine;
      machine.later(() => emit(!wanted, trail));
      each(machine, source, input, undefined, frame, (item) =>
        test.run(item, undefined, frame, (verdict) => {
          if (isTruthy(verdict) !== wanted) return;
          machine.cut(height);
          emit(wanted, trail);
        }),
      );
    });
}

function descendants(machine: Machine, value: Value, trail: Trail, emit: Emit): void {
  const visit: Emit = (node, place) => {
    if (isContainer(node)) machine.later(() => iterate(machine, node, place, visit));
    emit(node, place);
  };
  visit(value, trail);
}

const recurse: Native = ({ machine }) => streaming((input, trail, _, emit) => descendants(machine, input, trail, emit));

function mapping(machine: Machine, body: Filter): Filter {
  return streaming((input, trail, frame, emit) => {
    const items = itemsOf(input);
    gather(
      machine,
      (keep) => machine.count(items.length, (position) => body.run(items[position]!, undefined, frame, keep)),
      (results) => emit(results, trail),
    );
  });
}

/** The builtins that steer outputs. */
export const streamBuiltins: Builtins = {
  "empty/0": () => streaming(() => {}),
  "error/0": pure((input) => raise(input)),
  "error/1": pure((_input, _budget, message) => raise(message)),
  "not/0": pure((input) => !isTruthy(input)),
  "select/1": ({ machine }, test) =>
    streaming((input, trail, frame, emit) =>
      each(machine, test, input, undefined, frame, (verdict) => isTruthy(verdict) && emit(input, trail)),
    ),
  "map/1": ({ machine }, body) => mapping(machine, body),
  "range/1": range,
  "range/2": range,
  "range/3": range,
  "limit/2": counting("limit doesn't support negative count", take),
  "skip/2": counting("skip doesn't support negative count", drop),
  "first/1": ({ machine }, source) =>
    streaming((input, trail, frame, emit) => each(machine, source, input, trail, frame, take(machine, 1, emit)!)),
  "last/1": ({ machine }, source) =>
    streaming((input, trail, frame, emit) => {
      let last: Value | undefined;
      machine.later(() => last === undefined || emit(last, trail));
      source.run(input, undefined, frame, (value) => {
        last = value;
      });
    }),
  "add/1": ({ machine }, source) =>
    streaming((input, trail, frame, emit) => {
      const draft = new Draft(machine.budget);
      const sum: Choice = { held: null, resume: () => emit(sum.held!, trail) };
      machine.push(sum);
      source.run(input, undefined, frame, (value) => {
        sum.held = draft.add(sum.held!, value);
      });
    }),
  "any/2": search(true),
  "all/2": search(false),
  "recurse/0": recurse,
  "_descendants/0": recurse,
  ...definitions(`
    def recurse(step): def visit: ., (step | visit); visit;
    def recurse(step; keep): recurse(step | select(keep));
    def repeat(step): def again: step, again; again;
    def while(test; step): def go: select(test) | (., (step | go)); go;
    def until(test; step): def go: if test then . else step | go end; go;
    def first: .[0];
    def last: .[-1];
    def nth($position): .[$position];
    def nth($position; source): if $position < 0 then error("nth doesn't support negative indices") end | first(skip($position; source));
    def isempty(source): all(source; false);
    def any: any(.[]; .);
    def all: all(.[]; .);
    def any(test): any(.[]; test);
    def all(test): all(.[]; test);
    def IN(candidates): . as $wanted | any(candidates; . == $wanted);
    def IN(source; candidates): any(source == candidates; .);
    def INDEX(source; key): reduce (source | [(key | tostring), .] | .[-1] as $row | .[:-1][] | [., $row]) as [$key, $row] ({}; .[$key] = $row);
    def INDEX(key): INDEX(.[]; key);
    def JOIN($table; key): map([., $table[key]]);
    def JOIN($table; source; key): source | [., $table[key]];
    def JOIN($table; source; key; merge): JOIN($table; source; key) | merge;
    def combinations: . as $sets | def from($at): if $at == ($sets | length) then . else . + ($sets[$at][] | [.]) | from($at + 1) end; [] | from(0);
    def combinations($count): [range($count) as $_ | .] | combinations;
    def values: select(. != null);
    def nulls: select(. == null);
    def booleans: select(. == true or . == false);
    def numbers: select(type == "number");
    def strings: select(type == "string");
    def arrays: select(type == "array");
    def objects: select(type == "object");
    def iterables: select(type == "array" or type == "object");
    def scalars: select(type != "array" and type != "object");
    def finites: select(isfinite);
    def normals: select(isnormal);
  `),
};
