import type { Binding, Expression, Of, Pattern } from "../syntax/tree.ts";
import { index } from "../values/access.ts";
import { Draft } from "../values/draft.ts";
import type { Value } from "../values/value.ts";
import type { Compiler } from "./compiler.ts";
import { notAKey } from "./construction.ts";
import { each, extend, type Filter, type Frame, streaming, type Trail, tracking } from "./filter.ts";
import { compileInPlace } from "./in-place.ts";
import type { Choice } from "./machine.ts";
import type { Scope } from "./scope.ts";

/** Takes a value apart, and calls `visit` once for each way to do so. */
type Matcher = (value: Value, frame: Frame, found: Map<string, Value>, visit: () => void) => void;

interface Binder {
  /** The scope with the patterns' variables. */
  readonly scope: Scope;
  /** Runs `body` in a frame with the variables. As in jq, any later error moves on to the next pattern of a `?//`. */
  bind(value: Value, frame: Frame, body: (frame: Frame) => void): void;
}

function soleVariable({ patterns }: Binding): string | undefined {
  return patterns.length === 1 && patterns[0]!.parts.length === 0 ? patterns[0]!.name : undefined;
}

function namesIn({ name, parts }: Pattern): string[] {
  return [...(name ? [name] : []), ...parts.flatMap((part) => namesIn(part.pattern))];
}

function compileKey(compiler: Compiler, key: Expression, scope: Scope): Filter {
  if (key.kind !== "constant" || typeof key.value === "string" || typeof key.value === "number")
    return compiler.compile(key, scope);
  return compiler.report(notAKey(key.value));
}

function compileMatcher(compiler: Compiler, { name, parts }: Pattern, scope: Scope): Matcher {
  const { machine } = compiler;
  const steps = parts.map(({ key, pattern }) => ({
    // `{$name: pattern}` matches one value twice, which the parser writes as a part whose key is `.`.
    key: name ? undefined : compileKey(compiler, key, scope),
    match: compileMatcher(compiler, pattern, scope),
  }));
  return (value, frame, found, visit) => {
    if (name) found.set(name, value);
    const proceed = (position: number): void => {
      const part = steps[position];
      const matchPart = (inner: Value): void => part?.match(inner, frame, found, () => proceed(position + 1));
      if (!part) visit();
      else if (!part.key) matchPart(value);
      else each(machine, part.key, value, undefined, frame, (key) => matchPart(index(value, key, machine.budget)));
    };
    proceed(0);
  };
}

function compileBinder(compiler: Compiler, binding: Binding, outer: Scope): Binder {
  const { machine } = compiler;
  const names = [...new Set(binding.patterns.flatMap(namesIn))];
  const scope = names.reduce((sofar, name) => sofar.withSlot(name), outer);
  if (soleVariable(binding)) return { scope, bind: (value, frame, body) => body(extend(frame, value)) };
  const matchers = binding.patterns.map((pattern) => compileMatcher(compiler, pattern, outer));
  const bind: Binder["bind"] = (value, frame, body) => {
    const attempt = (position: number): void => {
      const found = new Map<string, Value>();
      if (position + 1 < matchers.length) machine.guard(() => attempt(position + 1));
      matchers[position]!(value, frame, found, () => {
        body(names.reduce((sofar, name) => extend(sofar, found.get(name) ?? null), frame));
      });
    };
    attempt(0);
  };
  return { scope, bind };
}

export function compileBind(compiler: Compiler, node: Of<"bind">, scope: Scope): Filter {
  const source = compiler.compile(node.source, scope);
  const binder = compileBinder(compiler, node, scope);
  const body = compiler.compile(node.body, binder.scope);
  const [directSource, directBody] = soleVariable(node) ? [source.direct, body.direct] : [];
  return tracking(
    (input, trail, frame, emit) =>
      each(compiler.machine, source, input, undefined, frame, (value) => {
        binder.bind(value, frame, (inner) => body.run(input, trail, inner, emit));
      }),
    directSource && directBody && ((input, frame) => directBody(input, extend(frame, directSource(input, frame)))),
  );
}

export function compileReduce(compiler: Compiler, node: Of<"reduce">, scope: Scope): Filter {
  const { machine } = compiler;
  const [source, initial] = [compiler.compile(node.source, scope), compiler.compile(node.initial, scope)];
  const binder = compileBinder(compiler, node, scope);
  const update = compiler.compile(node.update, binder.scope);
  const inPlace = node.patterns.length === 1 ? compileInPlace(compiler, node.update, binder.scope) : undefined;
  return streaming((input, trail, frame, emit) => {
    each(machine, initial, input, trail, frame, (start, startTrail) => {
      let reached = startTrail;
      const state: Choice = { held: start, resume: () => emit(state.held!, reached) };
      const draft = new Draft(machine.budget);
      const keep = (value: Value, place: Trail): void => {
        state.held = value;
        reached = place;
      };
      const advance = (inner: Frame): void => {
        const current = state.held!;
        state.held = null;
        if (inPlace && !trail) state.held = inPlace(current, inner, draft);
        else update.run(current, reached, inner, keep);
      };
      machine.push(state);
      source.run(input, undefined, frame, (value) => binder.bind(value, frame, advance));
    });
  });
}

export function compileForeach(compiler: Compiler, node: Of<"foreach">, scope: Scope): Filter {
  const { machine } = compiler;
  const [source, initial] = [compiler.compile(node.source, scope), compiler.compile(node.initial, scope)];
  const binder = compileBinder(compiler, node, scope);
  const [update, extract] = [compiler.compile(node.update, binder.scope), compiler.compile(node.extract, binder.scope)];
  return streaming((input, trail, frame, emit) => {
    each(machine, initial, input, undefined, frame, (start) => {
      let state = start;
      // The path that `foreach` reports is that of the source's value.
      each(machine, source, input, trail, frame, (value, reached) => {
        binder.bind(value, frame, (inner) => {
          const current = state;
          state = null;
          each(machine, update, current, reached, inner, (next, place) => {
            state = next;
            extract.run(next, place, inner, emit);
          });
        });
      });
    });
  });
}
