import type { Budget, Process } from "@x/kernel";
import { Node, sequence } from "./node.ts";

const bytesPerNode = 240;
const bytesBetweenCounts = 2 ** 25;

function weigh(node: Node): number {
  return bytesPerNode + node.text.length;
}

/** Copies nodes, and answers to `maxMemoryBytes` for them: a node has one parent, so nothing can be shared. */
export class Heap {
  readonly budget: Budget;
  readonly #process: Process;
  #held = 0;
  #counted = 0;
  #censuses = 0;

  constructor(process: Process) {
    this.#process = process;
    this.budget = process.budget;
  }

  /** Pays for a node and what is in it, unless that has been done. */
  count(node: Node): Node {
    if (node.serial > 0) return node;
    node.serial = ++this.#counted;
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
    const [before, lastOld] = [this.#held, this.#counted];
    let allowance = bytesBetweenCounts;
    return (roots) => {
      if (this.#held - before < allowance) return;
      const { young, all } = this.#measure(roots(), lastOld);
      this.#hold(Math.min(0, before + young - this.#held));
      allowance = this.#held - before + Math.max(bytesBetweenCounts, all / 4);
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
      const key = !isMap ? undefined : typeof child.key === "string" ? child.key : this.copy(child.keyNode, depth);
      parent.adopt(this.copy(child, depth), key);
    }
  }

  #hold(bytes: number): void {
    this.#process.hold(bytes);
    this.#held += bytes;
  }

  /** What can be reached from some nodes weighs: all of it, and the part that was counted after `lastOld`. */
  #measure(roots: Iterable<Node>, lastOld: number): { young: number; all: number } {
    const census = ++this.#censuses;
    const waiting = [...roots];
    let [young, all] = [0, 0];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.census === census) continue;
      node.census = census;
      this.budget.charge(1);
      all += weigh(node);
      if (node.serial > lastOld) young += weigh(node);
      if (node.parent) waiting.push(node.parent);
      if (node.target) waiting.push(node.target);
      if (node.key instanceof Node) waiting.push(node.key);
      for (const child of node.children) waiting.push(child);
    }
    return { young, all };
  }
}
