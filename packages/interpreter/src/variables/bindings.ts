import { isArray, sizeOf, Variable } from "./variable.ts";

export interface Scope {
  /** All but `function` hold the assignments before a command: a function's name, `eval` or `source`, or any other. */
  readonly kind: "function" | "call" | "text" | "temporary";
  readonly names: string[];
}

/** What a binding costs beyond its value, roughly. */
const bindingOverhead = 128;
const maxVacantNames = 1024;

/**
 * Names and their dynamic scopes. Each name leads straight to its innermost binding, so a lookup costs the same at any
 * depth. A fork shares everything; whatever is older than a fork that is still alive is copied before it is changed.
 */
export class Bindings {
  /** An estimate of the memory that this store has added to what it was forked from. */
  bytes = 0;
  #table: Map<string, Variable | undefined>;
  #tableGeneration = 0;
  readonly #scopes: Scope[];
  readonly #parent: Bindings | undefined;
  readonly #firstGeneration: number;
  #generation: number;
  #sharedBefore: number;
  readonly #forks: Bindings[] = [];
  #released = false;

  /** Forks `parent`. If `lasting`, the parent never changes again, and need not know. */
  constructor(parent?: Bindings, lasting = false) {
    this.#table = parent ? parent.#table : new Map();
    this.#scopes = parent ? parent.#scopes.map(({ kind, names }) => ({ kind, names: names.slice() })) : [];
    this.#firstGeneration = this.#generation = this.#sharedBefore = parent ? parent.#generation + 1 : 0;
    if (!parent || lasting) return;
    this.#parent = parent;
    parent.#sharedBefore = parent.#generation = this.#generation;
    parent.#forks.push(this);
  }

  /** Tells the parent that it may change its variables in place again, once this fork's own forks have ended too. */
  release(): void {
    this.#released = true;
    const parent = this.#parent;
    if (!parent || this.#forks.length > 0) return;
    const forks = parent.#forks;
    if (forks.at(-1) === this) forks.pop();
    else forks.splice(forks.lastIndexOf(this), 1);
    const newest = forks.at(-1) ?? parent;
    parent.#sharedBefore = newest.#firstGeneration;
    if (parent.#released) parent.release();
  }

  get depth(): number {
    return this.#scopes.length;
  }

  /** The depth of the innermost function's scope, or 0. */
  get functionDepth(): number {
    let depth = this.#scopes.length;
    while (depth > 0 && this.#scopes[depth - 1]!.kind !== "function") depth--;
    return depth;
  }

  /** The names that the innermost scope has bound. */
  get innermostNames(): readonly string[] {
    return this.#scopes.at(-1)?.names ?? [];
  }

  scopeOf(variable: Variable): Scope["kind"] | undefined {
    return this.#scopes[variable.depth - 1]?.kind;
  }

  isTemporary(variable: Variable): boolean {
    return (this.scopeOf(variable) ?? "function") !== "function";
  }

  /** The innermost binding, or the innermost that is no deeper than `depth`. It is for reading only. */
  find(name: string, depth?: number): Variable | undefined {
    let variable = this.#table.get(name);
    while (depth !== undefined && variable && variable.depth > depth) variable = variable.outer;
    return variable;
  }

  entries(): ReadonlyMap<string, Variable | undefined> {
    return this.#table;
  }

  /** Whether the variable can be changed in place. */
  owns(variable: Variable): boolean {
    return variable.generation >= this.#sharedBefore;
  }

  /** The binding at exactly this depth, made if need be, and safe to change. */
  edit(name: string, depth: number): Variable {
    const innermost = this.#table.get(name);
    const inner = innermost && innermost.depth > depth ? this.#ownInner(name, depth) : undefined;
    const found = inner ? inner.outer : innermost;
    if (found?.depth === depth && this.owns(found)) return found;
    const variable = found?.depth === depth ? this.#copy(found) : new Variable(depth, found, this.#generation);
    if (found?.depth !== depth) {
      this.bytes += bindingOverhead;
      if (depth > 0) this.#scopes[depth - 1]!.names.push(name);
    }
    this.#attach(name, inner, variable);
    return variable;
  }

  /** Drops the binding at exactly this depth, and returns it. */
  remove(name: string, depth: number): Variable | undefined {
    const innermost = this.#table.get(name);
    const inner = innermost && innermost.depth > depth ? this.#ownInner(name, depth) : undefined;
    const found = inner ? inner.outer : innermost;
    if (found?.depth !== depth) return undefined;
    this.bytes -= bindingOverhead + sizeOf(found.value);
    this.#attach(name, inner, found.outer);
    return found;
  }

  pushScope(kind: Scope["kind"]): void {
    this.#scopes.push({ kind, names: [] });
  }

  /** Gives the names that the scope had bound, for the caller to `remove`. */
  popScope(): readonly string[] {
    return this.#scopes.pop()!.names;
  }

  /** Makes every binding deeper than `depth` safe to change, and returns the outermost of them. */
  #ownInner(name: string, depth: number): Variable | undefined {
    let inner: Variable | undefined;
    for (let variable = this.#table.get(name); variable && variable.depth > depth; variable = variable.outer) {
      if (!this.owns(variable)) {
        variable = this.#copy(variable);
        this.#attach(name, inner, variable);
      }
      inner = variable;
    }
    return inner;
  }

  #attach(name: string, inner: Variable | undefined, variable: Variable | undefined): void {
    if (inner) {
      inner.outer = variable;
      return;
    }
    if (this.#tableGeneration < this.#sharedBefore) {
      this.#table = new Map(this.#table);
      this.#tableGeneration = this.#generation;
    }
    // Locals come and go all the time, and a map that is deleted from keeps rebuilding itself.
    if (variable || this.#table.size < maxVacantNames) this.#table.set(name, variable);
    else this.#table.delete(name);
  }

  #copy({ depth, outer, value, flags, computed }: Variable): Variable {
    const copy = new Variable(depth, outer, this.#generation);
    copy.value = isArray(value) ? value.clone() : value;
    copy.flags = flags;
    copy.computed = computed;
    return copy;
  }
}
