import { index, itemsOf } from "../values/access.ts";
import { preview, Raised, raise } from "../values/errors.ts";
import { isContainer, type Value } from "../values/value.ts";
import {
  type Direct,
  type Emit,
  each,
  type Filter,
  isOnTrail,
  step,
  streaming,
  type Trail,
  tracking,
} from "./filter.ts";
import type { Machine } from "./machine.ts";

export const identityFilter: Filter = { run: (input, trail, _, emit) => emit(input, trail), direct: (input) => input };

/** The result, or `undefined` if the program raised an error. */
function forgiving(compute: () => Value): Value | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof Raised) return undefined;
    throw error;
  }
}

export function indexFilter(machine: Machine, target: Filter, key: Filter, optional = false): Filter {
  const { budget } = machine;
  const [directTarget, directKey] = [target.direct, key.direct];
  let direct: Direct | undefined;
  if (directTarget && directKey && !optional) {
    direct = (input, frame) => {
      const name = directKey(input, frame);
      return index(directTarget(input, frame), name, budget);
    };
  }
  return tracking((input, trail, frame, emit) => {
    each(machine, key, input, undefined, frame, (name) => {
      each(machine, target, input, trail, frame, (container, reached) => {
        if (reached && !isOnTrail(container, reached)) step(reached, container, name, null);
        const value = optional ? forgiving(() => index(container, name, budget)) : index(container, name, budget);
        if (value !== undefined) emit(value, step(reached, container, name, value));
      });
    });
  }, direct);
}

/** Emits what `.[]` does. */
export function iterate(machine: Machine, container: Value, trail: Trail, emit: Emit): void {
  if (trail && !isOnTrail(container, trail)) {
    raise(`Invalid path expression near attempt to iterate through ${preview(container)}`);
  }
  const items = itemsOf(container);
  const keys = trail && container instanceof Map ? [...container.keys()] : undefined;
  if (items !== container) machine.budget.charge(items.length >> 3);
  machine.count(items.length, (position) => {
    const value = items[position]!;
    emit(value, trail && { parent: trail, key: keys ? keys[position]! : position, value });
  });
}

export function iterateFilter(machine: Machine, target: Filter, optional = false): Filter {
  return streaming((input, trail, frame, emit) => {
    each(machine, target, input, trail, frame, (container, reached) => {
      if (!optional || isContainer(container)) iterate(machine, container, reached, emit);
    });
  });
}
