import type { Budget, Process } from "@x/kernel";
import { Node, sequence } from "./node.ts";

const bytesPerNode = 200;
const bytesBetweenCounts = 2 ** 25;

function weigh(node: Node): number {
  return bytesPerNode + node.text.length;
}

/** Copies nodes, and answers to `maxMemoryBytes` for them: a node has one parent, so nothing can be shared. */
export class Heap {
  readonly budget: Budget;
  readonly #process: Process;
  #held = 0;

  constructor(process: Process) {
    this.#process = process;
    this.budget = process.budget;
  }

  /** Pays for a node and what is in it, unless that has been done. */
  count(node: Node): Node {
    if (node.isCounted) return node;
    node.isCounted = true;
    for (const child of node.children) this.count(child);
    if (node.key instanceof Node) this.count(node.key);
    this.budget.charge(2);
    this.#hold(weigh(node));
    return node;
  }

  /**
   * For a loop, to call after each round with all that it still needs. Once the loop has made a lot, what cannot be
   * reached from there is given back.
   */
  collector(): (roots: () => Iterable<Node>) => void {
    const before = this.#held;
    let allowance = bytesBetweenCounts;
    return (roots) => {
      if (this.#held - before < allowance) return;
      const reachable = this.#measure(roots());
      this.#hold(Math.min(0, before + reachable - this.#held));
      allowance = this.#held - before + Math.max(bytesBetweenCounts, reachable / 2);
    };
  }

  /** For work that keeps none of the nodes that it makes. */
  briefly(work: () => string): string {
    const before = this.#held;
    const result = work();
    this.#hold(before - this.#held);
    return result;
  }

  copy(node: Node, depth = 0): Node {
    this.budget.require("maxNesting", depth);
    const copy = this.count(node.shell());
    this.#copyChildren(copy, node.children, depth + 1);
    return copy;
  }

  /** Adds a copy of an item, or of a key and its value. */
  append(parent: Node, child: Node, key?: Node): Node {
    this.budget.require("maxArrayElements", parent.children.length + 1);
    return parent.adopt(this.copy(child), key && this.copy(key));
  }

  /** Adds copies of items, or of the values of a map with their keys. */
  fill(parent: Node, children: readonly Node[]): Node {
    this.budget.require("maxArrayElements", parent.children.length + children.length);
    this.#copyChildren(parent, children, 1);
    return parent;
  }

  list(items: readonly Node[]): Node {
    return this.fill(sequence(), items);
  }

  #copyChildren(parent: Node, children: readonly Node[], depth: number): void {
    const isMap = parent.kind === "map";
    for (const child of children) {
      parent.adopt(this.copy(child, depth), isMap ? this.copy(child.keyNode, depth) : undefined);
    }
  }

  #hold(bytes: number): void {
    this.#process.hold(bytes);
    this.#held += bytes;
  }

  #measure(roots: Iterable<Node>): number {
    const seen = new Set(roots);
    let bytes = 0;
    for (const node of seen) {
      this.budget.charge(2);
      bytes += weigh(node);
      for (const other of [node.parent, node.target, node.key]) if (other instanceof Node) seen.add(other);
      for (const child of node.children) seen.add(child);
    }
    return bytes;
  }
}
