import type { Budget } from "@x/kernel";
import { isAscii } from "../characters/bytes.ts";
import type { Match, Span } from "../match.ts";
import { contains, type Node, sequence } from "../syntax/tree.ts";
import { type Analysis, analyse } from "./native-cost.ts";
import { countNodes, hasNativeForm, nativeSource, needsAscii } from "./native-source.ts";

/** The most steps that one uninterruptible search may be able to take. Each is a nanosecond or so. */
const maxCost = 2 ** 25;

/** On a text of one byte a character, this fails without a look at it. */
const surrogate = /[\ud800-\udfff]/;

/** The platform's `RegExp`, for the texts on which its cost is bounded and its answer is right. */
export class Native {
  readonly deterministic: boolean;
  /** 1 if the first group stands for what comes before a `\K`, and else 0. */
  readonly shift: number;
  readonly #expression: RegExp;
  readonly #analysis: Analysis;
  readonly #size: number;
  readonly #anchored: boolean;
  readonly #needsAscii: boolean;
  readonly #looksAround: boolean;
  /** The worst cost of a search, by the number of bits in the length of the text. */
  readonly #costs = new Float64Array(33);
  #withSpans: RegExp | undefined;

  private constructor(tree: Node, shift: number) {
    this.shift = shift;
    const first = tree.kind === "sequence" ? tree.items[0] : tree;
    this.#anchored = first?.kind === "boundary" && first.boundary === "textStart";
    this.#expression = new RegExp(nativeSource(tree), "gu");
    this.#analysis = analyse(tree);
    this.#size = countNodes(tree);
    this.#needsAscii = needsAscii(tree);
    this.#looksAround = contains(tree, "look");
    this.deterministic = this.#analysis.deterministic;
  }

  static of(tree: Node): Native | undefined {
    const items = tree.kind === "sequence" ? tree.items : [];
    const keep = items.findIndex(({ kind }) => kind === "keep");
    if (keep < 0) return hasNativeForm(tree) ? new Native(tree, 0) : undefined;
    const grouped = sequence([
      { kind: "group", index: 0, body: sequence(items.slice(0, keep)) },
      ...items.slice(keep + 1),
    ]);
    return hasNativeForm(grouped) ? new Native(grouped, 1) : undefined;
  }

  /** Tells whether this text may be searched, and if so pays for it. */
  admits(text: string, budget: Budget): boolean {
    const cost = this.#costOf(32 - Math.clz32(text.length));
    if (!(cost <= maxCost) || (this.#needsAscii && !isAscii(text))) return false;
    // V8 tries look-arounds between the halves of a surrogate pair as well.
    if (this.#looksAround && (text.length < 256 ? surrogate.test(text) : !isAscii(text))) return false;
    // Searches seldom come near their worst case. This is just enough that slow ones make the budget look at the clock.
    budget.charge(1 + (cost >> 14));
    return true;
  }

  #costOf(bits: number): number {
    if (this.#costs[bits] === 0) {
      const length = 2 ** bits;
      this.#costs[bits] = this.#size * this.#analysis.attemptCost(length) * (this.#anchored ? 1 : length) + length;
    }
    return this.#costs[bits]!;
  }

  test(text: string): boolean {
    this.#expression.lastIndex = 0;
    return this.#expression.test(text);
  }

  exec(text: string, from: number): Match | undefined {
    this.#expression.lastIndex = from;
    const found = this.#expression.exec(text);
    return found ? new NativeMatch(found, this) : undefined;
  }

  /** Recording spans slows a `RegExp` several times over, so a match is made again for those who ask. */
  spanOf({ input, index }: RegExpExecArray, group: number): Span | undefined {
    this.#withSpans ??= new RegExp(this.#expression.source, "duy");
    this.#withSpans.lastIndex = index;
    return this.#withSpans.exec(input)?.indices?.[group + this.shift];
  }
}

class NativeMatch implements Match {
  readonly start: number;
  readonly end: number;
  readonly #found: RegExpExecArray;
  readonly #native: Native;

  constructor(found: RegExpExecArray, native: Native) {
    this.start = native.shift === 0 ? found.index : found.index + found[1]!.length;
    this.end = found.index + found[0].length;
    this.#found = found;
    this.#native = native;
  }

  group(index: number): string | undefined {
    const { shift } = this.#native;
    return index === 0 && shift > 0 ? this.#found.input.slice(this.start, this.end) : this.#found[index + shift];
  }

  span(index: number): Span | undefined {
    return index === 0 ? [this.start, this.end] : this.#native.spanOf(this.#found, index);
  }
}
