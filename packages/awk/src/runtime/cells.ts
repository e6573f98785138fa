import { commit, type Process, type Task, turn } from "@x/kernel";
import { Failure } from "@x/utility";
import { InputText, parseDigits, type Value } from "./values.ts";

/** Somewhere that a value can be assigned. */
export interface Place {
  get(): Value;
  set(value: Value): void;
}

/** Small whole numbers stay numbers, so that counting through an array makes no strings. */
export type Key = string | number;

const elementOverhead = 96;

export function keyOfText(text: string): Key {
  const first = text.charCodeAt(0);
  if (first > 0x39) return text;
  const negative = first === 0x2d;
  const magnitude = parseDigits(negative ? text.slice(1) : text);
  const isPadded = text.length > 1 && text.charCodeAt(negative ? 1 : 0) === 0x30;
  if (magnitude < 0 || isPadded) return text;
  const number = negative ? -magnitude : magnitude;
  return (number | 0) === number ? number | 0 : text;
}

/** An estimate of the memory behind a text or a list of keys. An `AwkArray` pays for itself. */
export function sizeOf(content: unknown): number {
  if (typeof content !== "object") return typeof content === "string" ? content.length : 0;
  if (Array.isArray(content)) return content.length * 8;
  return content instanceof InputText ? content.text.length : 0;
}

/** What the cells of one variable share: a name for messages, and the process that pays for their memory. */
export interface Owner {
  readonly name: string;
  readonly process: Process;
}

/** A variable or an element. It is untyped until its first use makes it a scalar or an array. */
export class Cell implements Place {
  content: Value | AwkArray = undefined;
  /** For a parameter, the caller's variable, whose array it shares. */
  origin: Cell | undefined = undefined;
  readonly owner: Owner;

  constructor(owner: Owner) {
    this.owner = owner;
  }

  get(): Value {
    const { content } = this;
    if (typeof content === "object" && content instanceof AwkArray) {
      throw new Failure(`attempt to use array \`${this.owner.name}' in a scalar context`);
    }
    return content;
  }

  set(value: Value): void {
    if (typeof value !== "number" || typeof this.content !== "number") {
      const growth = sizeOf(value) - sizeOf(this.get());
      if (growth !== 0) this.owner.process.hold(growth);
    }
    this.content = value;
  }

  array(): AwkArray {
    this.content ??= this.origin?.array() ?? new AwkArray(this.owner);
    if (this.content instanceof AwkArray) return this.content;
    throw new Failure(`attempt to use scalar \`${this.owner.name}' as an array`);
  }

  /** Gives back the memory of a cell that is going away. */
  release(): void {
    const { content } = this;
    if (typeof content === "number") return;
    if (!(content instanceof AwkArray)) this.set(undefined);
    else if (!this.origin) content.clear();
  }
}

export class AwkArray {
  cells = new Map<Key, Cell>();
  readonly #owner: Owner;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  /** Makes the element if it is missing, as any mention of one does. */
  at(key: Key): Cell {
    return this.cells.get(key) ?? this.#add(key);
  }

  #add(key: Key): Cell {
    const { process } = this.#owner;
    process.budget.require("maxArrayElements", this.cells.size + 1);
    commit(process.budget);
    process.hold(elementOverhead + sizeOf(key));
    const cell = new Cell(this.#owner);
    this.cells.set(key, cell);
    return cell;
  }

  delete(key: Key): void {
    const cell = this.cells.get(key);
    if (!cell) return;
    this.cells.delete(key);
    this.#owner.process.hold(-elementOverhead - sizeOf(key));
    cell.release();
  }

  /** Subarrays can nest deeper than the stack, so they wait in a list. */
  clear(): void {
    const pending: AwkArray[] = [this];
    let size = 0;
    for (const { cells } of pending) {
      for (const [key, cell] of cells) {
        size += elementOverhead + sizeOf(key) + sizeOf(cell.content);
        if (cell.content instanceof AwkArray) pending.push(cell.content);
        cell.content = undefined;
      }
      cells.clear();
    }
    this.#owner.process.hold(-size);
  }

  /** Replaces the elements with pieces of input, numbered from `first`. */
  fill(texts: readonly string[], first = 1): void {
    this.clear();
    for (let index = 0; index < texts.length; index++) this.#add(index + first).set(new InputText(texts[index]!));
  }

  /** Makes the elements that `fill` would, and gives the function that puts them in place. */
  *prepareFill(texts: readonly string[]): Task<() => void> {
    const filled = new AwkArray(this.#owner);
    for (let index = 0; index < texts.length; index++) {
      filled.#add(index + 1).set(new InputText(texts[index]!));
      if (this.#owner.process.budget.tick()) yield turn;
    }
    return () => {
      this.clear();
      this.cells = filled.cells;
    };
  }
}
