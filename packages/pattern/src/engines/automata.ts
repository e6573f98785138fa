import type { Budget } from "@x/kernel";
import { isRegular, type Node } from "../syntax/tree.ts";
import { Backtracker } from "./backtracker.ts";
import { Dfa } from "./dfa.ts";
import { Meter } from "./meter.ts";
import { Program, type ProgramOptions } from "./program.ts";
import { regularSupersets } from "./superset.ts";

/** The engines that work on any text, for one pattern. Each is built when it is first needed. */
export class Automata {
  /** Whether the DFAs can match the pattern. If not, only the backtracker can. */
  readonly regular: boolean;
  readonly #tree: Node;
  readonly #options: ProgramOptions;
  #program: Program | undefined;
  #searching: Dfa | undefined;
  #anchored: Dfa | undefined;
  #reversed: Dfa | undefined;
  #supersets: readonly Dfa[] | undefined;

  constructor(tree: Node, options: ProgramOptions) {
    this.regular = isRegular(tree);
    this.#tree = tree;
    this.#options = options;
  }

  get #forward(): Program {
    this.#program ??= new Program(this.#tree, this.#options);
    return this.#program;
  }

  /** The end of the leftmost match from `from` on, or else of the first match to end; -1 if none. */
  searchEnd(text: string, from: number, longest: boolean, budget: Budget): number {
    this.#searching ??= new Dfa(this.#forward, true);
    return this.#searching.forward(text, from, longest, budget);
  }

  /** The end of the longest or shortest match that starts at `start`; -1 if none. */
  endFrom(text: string, start: number, longest: boolean, budget: Budget): number {
    this.#anchored ??= new Dfa(this.#forward, false);
    return this.#anchored.forward(text, start, longest, budget);
  }

  /** The start, not before `floor`, of the longest or shortest match that ends at `end`; -1 if none. */
  startFrom(text: string, end: number, floor: number, longest: boolean, budget: Budget): number {
    this.#reversed ??= new Dfa(new Program(this.#tree, { ...this.#options, reversed: true }), false);
    return this.#reversed.backward(text, end, floor, longest, budget);
  }

  /** For a pattern that is not regular: false only if there is no match from `from` on. */
  mayMatch(text: string, from: number, budget: Budget): boolean {
    this.#supersets ??= regularSupersets(this.#tree).map(
      (tree) => new Dfa(new Program(tree, { ...this.#options, posix: false }), true),
    );
    return this.#supersets.every((superset) => superset.forward(text, from, false, budget) >= 0);
  }

  /** Lends out a backtracker, whose steps count as those of one match. */
  backtrack<T>(text: string, budget: Budget, use: (backtracker: Backtracker) => T): T {
    const meter = new Meter(budget);
    const result = use(new Backtracker(this.#forward, text, meter));
    meter.settle();
    return result;
  }
}
