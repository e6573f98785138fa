import type { Budget } from "@x/kernel";
import { toText } from "../../json/printer.ts";
import { parseNumber } from "../../values/numbers.ts";
import { type Container, type Fields, isContainer, type Value } from "../../values/value.ts";
import { isAlias, isMap, isScalar, isSeq, type Node, type Pair, type Scalar, type YAMLMap } from "../../yaml.ts";

export function isMergePair({ key }: Pair): boolean {
  return isScalar(key) && key.source === "<<" && key.type === "PLAIN";
}

function readScalar({ value, source = "" }: Scalar): Value {
  if (typeof value === "bigint") return parseNumber(`${value}`)!;
  if (typeof value === "number") return parseNumber(source) ?? value;
  return value === null || typeof value === "string" || typeof value === "boolean" ? value : source;
}

/** Turns a document's nodes into values, and remembers which is which. An alias shares its anchor's value. */
export class Reading {
  readonly values = new Map<unknown, Value>();
  readonly origins = new Map<Container, Node>();
  readonly #anchors = new Map<string, Value>();
  readonly #budget: Budget;
  readonly #fail: (node: Node, cause: string) => never;

  constructor(budget: Budget, fail: (node: Node, cause: string) => never) {
    this.#budget = budget;
    this.#fail = fail;
  }

  read(node: unknown): Value {
    this.#budget.charge(2);
    let value: Value = null;
    if (isAlias(node)) {
      if (!this.#anchors.has(node.source)) this.#fail(node, `*${node.source} has no complete anchor before it`);
      value = this.#anchors.get(node.source)!;
    } else if (isScalar(node) || isSeq(node) || isMap(node)) {
      if (isScalar(node)) value = readScalar(node);
      else value = isSeq(node) ? node.items.map((item) => this.read(item)) : this.#readMap(node);
      if (node.anchor) this.#anchors.set(node.anchor, value);
      if (isContainer(value)) this.origins.set(value, node);
    }
    this.values.set(node, value);
    return value;
  }

  #readMap(node: YAMLMap): Fields {
    const object: Fields = new Map();
    const own = new Set<string>();
    for (const pair of node.items) {
      const key = toText(this.read(pair.key), this.#budget);
      const value = this.read(pair.value);
      if (!isMergePair(pair)) {
        if (own.has(key)) this.#fail(pair.key as Node, `the key "${key}" is given twice`);
        own.add(key);
        object.set(key, value);
        continue;
      }
      for (const source of [value].flat()) {
        if (!(source instanceof Map)) return this.#fail(pair.key as Node, "only maps can be merged with <<");
        this.#budget.charge(source.size);
        for (const [name, item] of source) if (!object.has(name)) object.set(name, item);
      }
    }
    return object;
  }
}
