import type { Value } from "../values/value.ts";
import type { Filter } from "./filter.ts";

/** A function written in jq. Its body is set once compiled, which lets it call itself. */
export interface Procedure {
  readonly parameters: readonly string[];
  body: Filter | undefined;
}

/** What a name stands for. `level` counts the frames from the root to its slot, or to where a function was defined. */
export type Meaning =
  | { readonly kind: "slot"; readonly level: number }
  | { readonly kind: "procedure"; readonly level: number; readonly procedure: Procedure }
  | { readonly kind: "constant"; readonly value: Value };

/** The names in force at a point of a program: `$variable`, `function/arity` and `*$label`. */
export class Scope {
  static readonly empty = new Scope(0);
  readonly level: number;
  readonly #parent: Scope | undefined;
  readonly #name: string | undefined;
  readonly #meaning: Meaning | undefined;

  private constructor(level: number, parent?: Scope, name?: string, meaning?: Meaning) {
    this.level = level;
    this.#parent = parent;
    this.#name = name;
    this.#meaning = meaning;
  }

  /** Adds a name that needs no frame. */
  with(name: string, meaning: Meaning): Scope {
    return new Scope(this.level, this, name, meaning);
  }

  /** Adds a frame, whose slot has this name. */
  withSlot(name: string): Scope {
    return new Scope(this.level + 1, this, name, { kind: "slot", level: this.level + 1 });
  }

  find(name: string): Meaning | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.#parent)
      if (scope.#name === name) return scope.#meaning;
    return undefined;
  }
}
