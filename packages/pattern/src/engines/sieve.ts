import type { Budget } from "@x/kernel";
import type { CharacterSet } from "../characters/character-set.ts";
import type { Node } from "../syntax/tree.ts";
import { requiredPiece } from "./prefilter.ts";

/** With fewer, looking at ASCII bytes costs more than decoding and searching them. */
const minLength = 5;
const maxLength = 24;

function longestAsciiRun(piece: Node): CharacterSet[] {
  let longest: CharacterSet[] = [];
  let run: CharacterSet[] = [];
  for (const item of piece.kind === "sequence" ? piece.items : []) {
    if (item.kind === "set" && item.set.isAscii) run.push(item.set);
    else run = [];
    if (run.length > longest.length) longest = run;
  }
  return longest.slice(0, maxLength);
}

/** Looks in undecoded UTF-8 for a run of ASCII characters that every match contains. */
export class Sieve {
  /** For each byte, a bit for each place in the run that it can take. */
  readonly #places = new Int32Array(256);
  readonly #length: number;

  private constructor(run: readonly CharacterSet[]) {
    this.#length = run.length;
    for (const [place, set] of run.entries())
      for (let byte = 0; byte < 0x80; byte++) if (set.has(byte)) this.#places[byte]! |= 1 << place;
  }

  static of(tree: Node): Sieve | undefined {
    const run = longestAsciiRun(requiredPiece(tree));
    return run.length < minLength ? undefined : new Sieve(run);
  }

  /** It samples pairs of bytes, as far apart as they can be if every occurrence is to hold one. */
  admits(bytes: Uint8Array, budget: Budget): boolean {
    const places = this.#places;
    const stride = this.#length - 1;
    budget.charge(1 + (bytes.length >> 6));
    for (let at = stride; at < bytes.length; at += stride) {
      const pairFits = (places[bytes[at - 1]!]! << 1) & places[bytes[at]!]!;
      if (pairFits !== 0 && this.#occursAround(bytes, at)) return true;
    }
    return false;
  }

  /** Whether an occurrence holds the byte at `middle` and the one before it. */
  #occursAround(bytes: Uint8Array, middle: number): boolean {
    const places = this.#places;
    const last = this.#length - 1;
    const end = Math.min(middle + last, bytes.length);
    let prefixes = 0;
    for (let at = middle - last; at < end; at++) {
      prefixes = ((prefixes << 1) | 1) & places[bytes[at]!]!;
      if (prefixes >> last !== 0) return true;
    }
    return false;
  }
}
