import { boundaries, type Side } from "../characters/boundaries.ts";
import type { CharacterSet } from "../characters/character-set.ts";
import { PatternError, tooBig } from "../syntax/error.ts";
import { childrenOf, findNode, lengthOf, type Node, oneOf, type Repeat, repeat } from "../syntax/tree.ts";

/** The instructions. Each goes on to `next` if it succeeds; the comments tell what its other fields hold. */
export const Op = {
  /** Consumes a member of `set`. */
  consume: 0,
  /** Tries `next`, and then `other`. `value` numbers the forks. */
  fork: 1,
  /** Stores the position in slot `value`. */
  save: 2,
  /** Requires `holds`. */
  boundary: 3,
  /** Goes to `other` instead, or fails without one, if the position is still that in slot `value`. */
  progress: 4,
  accept: 5,
  /** Consumes what group `value` did; `flag` ignores case. */
  reference: 6,
  /** Requires that group `value` took part. */
  captured: 7,
  /** Requires that `body` matches here, or with `flag` that it does not. Failing that, goes to `other` if there is one. */
  lookAhead: 8,
  /** The same for a match that ends here and has between `value` and `limit` characters. */
  lookBehind: 9,
  /** Consumes the first match of `body`. */
  atomic: 10,
  /** Requires that `body` does not match from the position in slot `value` to here. */
  except: 11,
  /** Runs the subroutine for group `value`. */
  call: 12,
  return: 13,
  /** Requires the position that the search began at. */
  resume: 14,
  /** If what follows fails, the search goes on from here. */
  skip: 15,
  fail: 16,
  /** Ends group `value`, whose start is in slot `limit`. */
  capture: 17,
} as const;
export type Op = (typeof Op)[keyof typeof Op];

/** One shape for all, which keeps the engines' loops monomorphic. */
export class Instruction {
  readonly id: number;
  readonly op: Op;
  next: Instruction;
  other: Instruction | undefined = undefined;
  body: Instruction | undefined = undefined;
  set: CharacterSet | undefined = undefined;
  holds: ((before: Side, after: Side) => boolean) | undefined = undefined;
  value = 0;
  limit = 0;
  flag = false;

  constructor(id: number, op: Op, next: Instruction | undefined) {
    this.id = id;
    this.op = op;
    this.next = next ?? this;
  }
}

export interface ProgramOptions {
  readonly groupCount: number;
  /** Whether a loop refuses a round that matches nothing, as POSIX has it. In Perl, such a round is the last. */
  readonly posix: boolean;
  /** Matches from right to left. */
  readonly reversed?: boolean;
}

const maxInstructions = 200_000;

function sizeOf(node: Node, copies: boolean): number {
  const size = childrenOf(node).reduce((total, child) => total + sizeOf(child, copies), 1);
  if (node.kind !== "repeat" || !copies) return size;
  if (node.max !== Infinity) return size * Math.max(node.max, 1);
  return size * (Math.max(node.min, 1) + (lengthOf(node.body).min === 0 ? 1 : 0));
}

/** Refuses a pattern whose counted repetitions would unroll to too many instructions. */
export function requireModestSize(tree: Node): void {
  if (sizeOf(tree, true) > maxInstructions + 2 * sizeOf(tree, false)) throw new PatternError(tooBig);
}

/** A pattern as a graph of instructions. Slots `2n` and `2n + 1` hold the span of group `n`; the rest are scratch. */
export class Program {
  readonly entry: Instruction;
  readonly reversed: boolean;
  readonly posix: boolean;
  readonly subroutines = new Map<number, Instruction>();
  size = 0;
  forkCount = 0;
  slotCount: number;
  hasBoundaries = false;
  /** Whether the way a position was reached can decide what matches from there. */
  dependsOnHistory = false;
  readonly #called = new Set<number>();

  constructor(tree: Node, { groupCount, posix, reversed = false }: ProgramOptions) {
    this.reversed = reversed;
    this.slotCount = 2 * (groupCount + 1);
    this.posix = posix;
    this.entry = this.#alone(tree);
    for (const index of this.#called) {
      const target = findNode(tree, (node) => node.kind === "group" && node.index === index) ?? tree;
      this.subroutines.set(index, this.#emit(target, this.#add(Op.return)));
    }
  }

  #add(op: Op, next?: Instruction, fields?: Partial<Instruction>): Instruction {
    if (op > Op.accept && op < Op.fail) this.dependsOnHistory = true;
    return Object.assign(new Instruction(this.size++, op, next), fields);
  }

  #alone(node: Node): Instruction {
    return this.#emit(node, this.#add(Op.accept));
  }

  #fork(preferred: Instruction, other: Instruction): Instruction {
    const fork = new Instruction(this.size++, Op.fork, preferred);
    fork.other = other;
    fork.value = this.forkCount++;
    return fork;
  }

  #consume(set: CharacterSet, next: Instruction): Instruction {
    const consume = new Instruction(this.size++, Op.consume, next);
    consume.set = set;
    return consume;
  }

  /** The instructions that match `node` and go on to `next`. */
  #emit(node: Node, next: Instruction): Instruction {
    switch (node.kind) {
      case "set":
        return this.#consume(node.set, next);
      case "sequence":
        return (this.reversed ? node.items : node.items.toReversed()).reduce(
          (rest, item) => this.#emit(item, rest),
          next,
        );
      case "choice": {
        const branches = node.items.map((item) => this.#emit(item, next));
        return branches.length === 0 ? this.#add(Op.fail) : branches.reduceRight((rest, one) => this.#fork(one, rest));
      }
      case "repeat":
        return this.#repeat(node, next);
      case "group": {
        const start = this.slotCount++;
        const end = this.#add(Op.capture, next, { value: node.index, limit: start });
        return this.#add(Op.save, this.#emit(node.body, end), { value: start });
      }
      case "boundary":
        this.hasBoundaries = true;
        return this.#add(Op.boundary, next, { holds: boundaries[node.boundary] });
      case "look": {
        const { min, max } = lengthOf(node.body);
        const fields = { body: this.#alone(node.body), flag: node.negated, value: min, limit: Math.min(max, 2 ** 29) };
        return this.#add(node.behind ? Op.lookBehind : Op.lookAhead, next, fields);
      }
      case "atomic":
        return this.#add(Op.atomic, next, { body: this.#alone(node.body) });
      case "except": {
        const value = this.slotCount++;
        const check = this.#add(Op.except, next, { value, body: this.#alone(node.body) });
        return this.#add(Op.save, this.#emit(repeat(oneOf(node.set), 0, Infinity), check), { value });
      }
      case "conditional": {
        const [test, yes, no] = node.items;
        const fields = { body: this.#alone(test), other: this.#emit(no, next) };
        return this.#add(Op.lookAhead, this.#emit(yes, next), fields);
      }
      case "reference":
        return this.#add(Op.reference, next, { value: node.group.index, flag: node.ignoreCase });
      case "call":
        this.#called.add(node.group.index);
        return this.#add(Op.call, next, { value: node.group.index });
      case "captured":
        return this.#add(Op.captured, next, { value: node.group.index });
      case "keep":
        return this.#add(Op.save, next, { value: 0 });
      case "resume":
      case "skip":
        return this.#add(Op[node.kind], next);
    }
  }

  #repeat(node: Repeat, next: Instruction): Instruction {
    const { body, min, max, lazy } = node;
    const optional = (round: Instruction) => (lazy ? this.#fork(next, round) : this.#fork(round, next));
    let entry = next;
    let required = min;
    if (max === Infinity) {
      entry = min === 0 ? optional(this.#loop(node, next)) : this.#loop(node, next);
      required--;
    } else for (let count = min; count < max; count++) entry = optional(this.#emit(body, entry));
    for (; required > 0; required--) entry = this.#emit(body, entry);
    return entry;
  }

  /** One round or more. */
  #loop({ body, lazy }: Repeat, next: Instruction): Instruction {
    const fork = this.#fork(next, next);
    const mayStall = lengthOf(body).min === 0;
    const round = mayStall ? this.#guardedRound(body, fork, next) : this.#emit(body, fork);
    if (lazy) fork.other = round;
    else fork.next = round;
    return mayStall && this.posix ? this.#emit(body, fork) : round;
  }

  #guardedRound(body: Node, again: Instruction, exit: Instruction): Instruction {
    const value = this.slotCount++;
    if (!this.posix) this.dependsOnHistory = true;
    const check = this.#add(Op.progress, again, { value, other: this.posix ? undefined : exit });
    return this.#add(Op.save, this.#emit(body, check), { value });
  }
}
