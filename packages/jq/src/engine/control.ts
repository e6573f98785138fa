import { isTruthy } from "../values/value.ts";
import { type Direct, directsOf, each, extend, type Filter, streaming, tracking } from "./filter.ts";
import type { Machine } from "./machine.ts";

export function pipeFilter(machine: Machine, left: Filter, right: Filter): Filter {
  const [first, second] = directsOf([left, right]) ?? [];
  return tracking(
    (input, trail, frame, emit) =>
      each(machine, left, input, trail, frame, (value, reached) => right.run(value, reached, frame, emit)),
    first && second && ((input, frame) => second(first(input, frame), frame)),
  );
}

export function commaFilter(machine: Machine, items: readonly Filter[]): Filter {
  return streaming((input, trail, frame, emit) =>
    machine.count(items.length, (position) => items[position]!.run(input, trail, frame, emit)),
  );
}

export function ifFilter(machine: Machine, test: Filter, yes: Filter, no: Filter): Filter {
  const [directTest, directYes, directNo] = directsOf([test, yes, no]) ?? [];
  let direct: Direct | undefined;
  if (directTest && directYes && directNo) {
    direct = (input, frame) => (isTruthy(directTest(input, frame)) ? directYes(input, frame) : directNo(input, frame));
  }
  return tracking((input, trail, frame, emit) => {
    each(machine, test, input, undefined, frame, (verdict) =>
      (isTruthy(verdict) ? yes : no).run(input, trail, frame, emit),
    );
  }, direct);
}

/** `left // right`. */
export function alternativeFilter(machine: Machine, left: Filter, right: Filter): Filter {
  const [first, second] = directsOf([left, right]) ?? [];
  let direct: Direct | undefined;
  if (first && second) {
    direct = (input, frame) => {
      const value = first(input, frame);
      return isTruthy(value) ? value : second(input, frame);
    };
  }
  return tracking((input, trail, frame, emit) => {
    let found = false;
    machine.later(() => found || right.run(input, trail, frame, emit));
    each(machine, left, input, trail, frame, (value, reached) => {
      if (!isTruthy(value)) return;
      found = true;
      emit(value, reached);
    });
  }, direct);
}

export function tryFilter(machine: Machine, body: Filter, handler: Filter | undefined): Filter {
  return streaming((input, trail, frame, emit) => {
    const leave = machine.guard((error) => handler?.run(error, trail, frame, emit));
    each(machine, body, input, trail, frame, (value, reached) => {
      leave();
      emit(value, reached);
    });
  });
}

/** A label is the height of the stack of choices, and `break` cuts the stack back to it. */
export function labelFilter(machine: Machine, body: Filter): Filter {
  return streaming((input, trail, frame, emit) => body.run(input, trail, extend(frame, machine.height), emit));
}
