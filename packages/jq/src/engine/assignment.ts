import { getPath } from "../values/access.ts";
import { Draft, deletePaths } from "../values/draft.ts";
import type { Operation } from "../values/operators.ts";
import type { Value } from "../values/value.ts";
import { each, eachPath, type Filter, streaming } from "./filter.ts";
import type { Choice, Machine } from "./machine.ts";

/** `target |= update`: each place gets the update's first output, and is deleted if there is none. */
export function updateFilter(machine: Machine, target: Filter, update: Filter): Filter {
  const { budget } = machine;
  return streaming((input, trail, frame, emit) => {
    const draft = new Draft(budget);
    const doomed: Value[] = [];
    const result: Choice = { held: input, resume: () => emit(deletePaths(result.held!, doomed, budget), trail) };
    machine.push(result);
    eachPath(machine, target, input, frame, (path) => {
      const old = getPath(result.held!, path, budget);
      // A slice is a new array, whose items may still be the draft's.
      if (path.at(-1) instanceof Map) draft.share(old);
      const { height } = machine;
      machine.later(() => doomed.push(path));
      update.run(draft.lend(old), undefined, frame, (value) => {
        machine.cut(height);
        result.held = draft.set(result.held!, path, value);
      });
    });
  });
}

/** `target = source`, or with an operation `target += source` and the like: one result for each output of the source. */
export function assignFilter(
  machine: Machine,
  target: Filter,
  source: Filter,
  operation: Operation | undefined,
): Filter {
  const { budget } = machine;
  return streaming((input, trail, frame, emit) => {
    each(machine, source, input, undefined, frame, (given) => {
      const draft = new Draft(budget);
      const result: Choice = { held: input, resume: () => emit(result.held!, trail) };
      machine.push(result);
      eachPath(machine, target, input, frame, (path) => {
        const value = operation ? operation(draft.lend(getPath(result.held!, path, budget)), given, budget) : given;
        result.held = draft.set(result.held!, path, value);
      });
    });
  });
}
