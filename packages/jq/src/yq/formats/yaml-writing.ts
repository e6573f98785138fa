import type { Budget } from "@x/kernel";
import { toText } from "../../json/printer.ts";
import { equals } from "../../values/compare.ts";
import { type Fields, isContainer, isNumber, Literal, type Value } from "../../values/value.ts";
import { isAlias, isMap, isNode, isScalar, isSeq, type Node, Pair, Scalar, YAMLMap, YAMLSeq } from "../../yaml.ts";
import { isMergePair, type Reading } from "./yaml-reading.ts";

/** A scalar that is written exactly so. */
export class Verbatim {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** Makes nodes for a value, taking comments, styles and anchors from the nodes that it was read from. */
export class Writing {
  readonly #budget: Budget;
  readonly #reading: Reading | undefined;
  readonly #keepsStyles: boolean;
  readonly #anchors = new Set<string>();

  constructor(budget: Budget, reading: Reading | undefined, keepsStyles: boolean) {
    this.#budget = budget;
    this.#reading = reading;
    this.#keepsStyles = keepsStyles;
  }

  write(value: Value, old: unknown): Node {
    this.#budget.charge(8);
    if (isAlias(old) && this.#anchors.has(old.source) && this.#isUnchanged(value, old)) return old;
    let node: Scalar | YAMLSeq | YAMLMap;
    if (Array.isArray(value)) node = this.#writeSequence(value, isSeq(old) ? old : undefined);
    else if (value instanceof Map) node = this.#writeMap(value, isMap(old) ? old : undefined);
    else node = this.#writeScalar(value, isScalar(old) ? old : undefined);
    if (!isNode(old)) return node;
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, spaceBefore: old.spaceBefore });
    if (old.tag && (old.tag.startsWith("!") || this.#isUnchanged(value, old))) node.tag = old.tag;
    if (old.anchor) this.#anchors.add(old.anchor);
    node.anchor = old.anchor;
    return node;
  }

  #oldValue(node: unknown): Value | undefined {
    return this.#reading?.values.get(node);
  }

  #isUnchanged(value: Value, node: unknown): boolean {
    const old = this.#oldValue(node);
    return old !== undefined && equals(old, value, this.#budget);
  }

  #writeScalar(value: Value, old: Scalar | undefined): Scalar {
    if (typeof value === "string") {
      const scalar = new Scalar(value);
      const fits = typeof old?.value === "string" && (old.type !== "PLAIN" || !value.includes("\n"));
      // YAML 1.1 would read these as booleans if they lost their quotes.
      if (fits && (this.#keepsStyles || /^(y|n|yes|no|on|off)$/i.test(value)))
        Object.assign(scalar, { type: old.type });
      return scalar;
    }
    if (old?.source !== undefined && this.#isUnchanged(value, old)) return new Scalar(new Verbatim(old.source));
    return new Scalar(isNumber(value) && value instanceof Literal ? new Verbatim(value.text) : value);
  }

  #writeSequence(items: readonly Value[], old: YAMLSeq | undefined): YAMLSeq {
    const sequence = new YAMLSeq();
    const unused = new Map<Value | undefined, unknown[]>();
    for (const node of old?.items.toReversed() ?? []) {
      if (!unused.get(this.#oldValue(node))?.push(node)) unused.set(this.#oldValue(node), [node]);
    }
    // An item keeps its node wherever it moved to; one that changed takes the node that was in its place.
    const matches = items.map((item) => unused.get(item)?.pop());
    const taken = new Set(matches);
    sequence.items = items.map((item, position) => {
      const neighbour = old?.items[position];
      return this.write(
        item,
        matches[position] ?? (taken.has(neighbour) ? this.#origin(item) : (neighbour ?? this.#origin(item))),
      );
    });
    sequence.flow = this.#keepsStyles && old?.flow && old.items.length > 0;
    return sequence;
  }

  #origin(value: Value): Node | undefined {
    const node = isContainer(value) ? this.#reading?.origins.get(value) : undefined;
    return node?.anchor ? undefined : node;
  }

  #writeMap(object: Fields, old: YAMLMap | undefined): YAMLMap {
    const map = new YAMLMap();
    const merge = old?.items.find(isMergePair);
    const inherited = merge && this.#inheritance(merge, object);
    const pairs = new Map(
      old?.items
        .filter((pair) => pair !== merge)
        .map((pair) => [toText(this.#oldValue(pair.key) ?? null, this.#budget), pair]),
    );
    for (const [key, value] of object) {
      const pair = pairs.get(key);
      if (!pair && inherited?.has(key) && equals(inherited.get(key)!, value, this.#budget)) continue;
      const name = pair ? this.write(this.#oldValue(pair.key) ?? null, pair.key) : new Scalar(key);
      map.items.push(new Pair(name, this.write(value, pair ? pair.value : this.#origin(value))));
    }
    if (inherited) map.items.splice(old!.items.indexOf(merge), 0, merge);
    map.flow = this.#keepsStyles && old?.flow && old.items.length > 0;
    return map;
  }

  /** What a `<<` brings in, unless it cannot be kept: its anchors are not in the output, or one of its keys was deleted. */
  #inheritance(merge: Pair, object: Fields): Fields | undefined {
    const sources = isSeq(merge.value) ? merge.value.items : [merge.value];
    if (!sources.every((source) => isAlias(source) && this.#anchors.has(source.source))) return undefined;
    const inherited = new Map(sources.toReversed().flatMap((source) => [...(this.#oldValue(source) as Fields)]));
    return [...inherited.keys()].every((key) => object.has(key)) ? inherited : undefined;
  }
}
