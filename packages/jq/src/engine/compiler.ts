import { parseModule } from "../syntax/grammar.ts";
import { constant, type Expression, type Of, ProgramError, type Span } from "../syntax/tree.ts";
import { raiseAbout } from "../values/errors.ts";
import { negate } from "../values/numbers.ts";
import { operations } from "../values/operators.ts";
import { fields, isNumber, type Value } from "../values/value.ts";
import { assignFilter, updateFilter } from "./assignment.ts";
import { compileBind, compileForeach, compileReduce } from "./bindings.ts";
import { compileArray, compileObject, compileString, operationFilter } from "./construction.ts";
import { alternativeFilter, commaFilter, ifFilter, labelFilter, pipeFilter, tryFilter } from "./control.ts";
import { ancestor, combining, computed, type Filter, patient, streaming } from "./filter.ts";
import { argumentFilter, callFilter, define } from "./functions.ts";
import type { Library, Runtime } from "./library.ts";
import type { Machine } from "./machine.ts";
import { identityFilter, indexFilter, iterateFilter } from "./navigation.ts";
import { type Meaning, Scope } from "./scope.ts";

/** Compiling recurses, and so does running a direct filter. */
const maxTreeDepth = 800;
const unreachable = computed(() => null);

/** Turns syntax into closures that run on one machine. */
export class Compiler {
  readonly machine: Machine;
  /** What was wrong with the program. Compiling goes on after an unknown name, to report them all. */
  readonly problems: ProgramError[] = [];
  /** The text being compiled, for `$__loc__`. */
  source = "";
  readonly #runtime: Runtime;
  readonly #library: Library;
  readonly #definedBuiltins = new Map<string, Meaning | undefined>();
  #depth = 0;
  /** How many calls of lengthy builtins have been compiled. */
  #lengthyCalls = 0;

  constructor(runtime: Runtime, library: Library) {
    this.machine = runtime.machine;
    this.#runtime = runtime;
    this.#library = library;
  }

  compile(node: Expression, scope: Scope): Filter {
    if (++this.#depth > maxTreeDepth) throw new ProgramError("the program is nested too deeply");
    this.machine.budget.charge(4 + (scope.level >> 4));
    const lengthyCalls = this.#lengthyCalls;
    const filter = this.#translate(node, scope);
    this.#depth--;
    return this.#lengthyCalls > lengthyCalls && filter.direct && !filter.lengthy
      ? patient(this.machine, filter)
      : filter;
  }

  report(message: string, span?: Span): Filter {
    const repeated = span && this.problems.some((problem) => problem.span?.start === span.start);
    if (!repeated && this.problems.length < 100) this.problems.push(new ProgramError(message, span));
    return unreachable;
  }

  /** Calls a builtin that is written in TypeScript. */
  builtin(name: string, args: readonly Filter[]): Filter | undefined {
    const builtin = this.#library.get(`${name}/${args.length}`);
    const filter = typeof builtin === "function" ? builtin(this.#runtime, ...args) : undefined;
    if (filter?.lengthy) this.#lengthyCalls++;
    return filter;
  }

  #translate(node: Expression, scope: Scope): Filter {
    const { machine } = this;
    const compile = (child: Expression): Filter => this.compile(child, scope);
    switch (node.kind) {
      case "identity":
        return identityFilter;
      case "constant": {
        const { value } = node;
        return computed(() => value);
      }
      case "string":
        return compileString(this, node, scope);
      case "index":
        return indexFilter(machine, compile(node.target), compile(node.key), node.optional);
      case "iterate":
        return iterateFilter(machine, compile(node.target), node.optional);
      case "array":
        return compileArray(this, node, scope);
      case "object":
        return compileObject(this, node, scope);
      case "negate":
        return combining(machine, [compile(node.body)], ([value]) =>
          isNumber(value) ? negate(value) : raiseAbout(value!, "cannot be negated"),
        );
      case "pipe":
        return pipeFilter(machine, compile(node.left), compile(node.right));
      case "comma":
        return commaFilter(machine, node.items.map(compile));
      case "binary":
        return this.#binary(node, scope);
      case "assign":
        if (node.operator === "|") return updateFilter(machine, compile(node.left), compile(node.right));
        return assignFilter(machine, compile(node.left), compile(node.right), operations[node.operator]);
      case "if":
        return ifFilter(machine, compile(node.test), compile(node.yes), compile(node.no));
      case "try":
        return tryFilter(machine, compile(node.body), node.handler && compile(node.handler));
      case "bind":
        return compileBind(this, node, scope);
      case "reduce":
        return compileReduce(this, node, scope);
      case "foreach":
        return compileForeach(this, node, scope);
      case "define":
        return this.compile(
          node.body,
          node.definitions.reduce((outer, definition) => define(this, definition, outer), scope),
        );
      case "call":
        return this.#call(node, scope);
      case "variable":
        return this.#variable(node, scope);
      case "label":
        return labelFilter(machine, this.compile(node.body, scope.withSlot(`*${node.name}`)));
      case "break":
        return this.#break(node, scope);
    }
  }

  #binary({ operator, left, right }: Of<"binary">, scope: Scope): Filter {
    const { machine } = this;
    const [first, second] = [this.compile(left, scope), this.compile(right, scope)];
    if (operator === "//") return alternativeFilter(machine, first, second);
    if (operator !== "and" && operator !== "or") return operationFilter(machine, operations[operator]!, first, second);
    const [yes, no] = [this.compile(constant(true), scope), this.compile(constant(false), scope)];
    const verdict = ifFilter(machine, second, yes, no);
    return operator === "and" ? ifFilter(machine, first, verdict, no) : ifFilter(machine, first, yes, verdict);
  }

  #variable({ name, span }: Of<"variable">, scope: Scope): Filter {
    const meaning = scope.find(name);
    if (meaning?.kind === "slot") {
      const distance = scope.level - meaning.level;
      return computed((_, frame) => ancestor(frame, distance).slot as Value);
    }
    if (meaning?.kind === "constant") return this.compile(constant(meaning.value), scope);
    if (name === "$__loc__") {
      const line = this.source.slice(0, span?.start).split("\n").length;
      return this.compile(constant(fields({ file: "<top-level>", line })), scope);
    }
    const global = this.#runtime.variables.get(name.slice(1));
    if (global !== undefined) return this.compile(constant(global), scope);
    return name === "$ENV" ? this.builtin("env", [])! : this.report(`${name} is not defined`, span);
  }

  #break({ name, span }: Of<"break">, scope: Scope): Filter {
    const meaning = scope.find(`*${name}`);
    if (meaning?.kind !== "slot") return this.report(`$*label-${name.slice(1)} is not defined`, span);
    const distance = scope.level - meaning.level;
    return streaming((_input, _trail, frame) => this.machine.cut(ancestor(frame, distance).slot as number));
  }

  #call(node: Of<"call">, scope: Scope): Filter {
    const signature = `${node.name}/${node.args.length}`;
    const meaning = scope.find(signature) ?? this.#definedBuiltin(signature);
    if (meaning?.kind === "slot") return argumentFilter(this.machine, scope.level - meaning.level);
    if (meaning?.kind === "procedure")
      return callFilter(this, node, scope, meaning.procedure, scope.level - meaning.level);
    const builtin = this.#library.get(signature);
    if (!builtin) return this.report(`${signature} is not defined`, node.span);
    return this.builtin(
      node.name,
      node.args.map((arg) => this.compile(arg, scope)),
    )!;
  }

  /** Compiles a builtin that is written in jq, on its first use. */
  #definedBuiltin(signature: string): Meaning | undefined {
    const text = this.#library.get(signature);
    if (typeof text !== "string") return undefined;
    if (!this.#definedBuiltins.has(signature)) {
      const { definitions } = parseModule(text, this.machine.budget).body as Of<"define">;
      this.#definedBuiltins.set(signature, define(this, definitions[0]!, Scope.empty).find(signature));
    }
    return this.#definedBuiltins.get(signature);
  }
}
