import type { Node } from "../nodes/node.ts";

/** Finds and sets the keys of maps that are being read, without searching them. */
export class Keys {
  readonly #values = new Map<Node, Map<string, Node>>();

  get(map: Node, name: string): Node | undefined {
    return this.#values.get(map)?.get(name);
  }

  /** The key must be new. */
  add(map: Node, name: string, value: Node): Node {
    this.#values.set(map, (this.#values.get(map) ?? new Map<string, Node>()).set(name, value));
    return map.adopt(value, name);
  }
}
