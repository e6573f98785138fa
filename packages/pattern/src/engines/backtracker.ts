import { lengthy, type Task, turn } from "@x/kernel";
import { sideAfter, sideBefore } from "../characters/boundaries.ts";
import { casesOf, pointBefore, widthOf } from "../characters/character-set.ts";
import type { Meter } from "./meter.ts";
import { type Instruction, Op, type Program } from "./program.ts";

/** Which match is wanted: the first in order of preference, the longest, or the first that ends at this position. */
export type Goal = "first" | "longest" | number;

const failed = -1;
const paused = -2;
const stepsPerPause = 2 ** 18;
const maxMemoBits = 2 ** 28;
const stepsPerRetreat = 4;
const stepsPerCall = 32;
const freeStepsPerCharacter = 32;
const maxFreeStepsWithin = 2 ** 24;
const maxDepth = 500;

interface Call {
  readonly returnTo: Instruction;
  readonly slots: readonly number[];
}

interface Best {
  readonly end: number;
  readonly slots: number[];
}

/** Where an attempt had got to. */
interface Pause {
  readonly at: Instruction;
  readonly position: number;
  readonly best: Best | undefined;
}

/** Matches one text by trying each path in turn. It alone knows groups, look-around and back-references. */
export class Backtracker {
  /** After a match, the spans of the groups; -1 where a group took no part. */
  slots: number[];
  readonly #program: Program;
  readonly #text: string;
  readonly #meter: Meter;
  readonly #calls: Call[] = [];
  /** Pairs of a slot and the value to give back to it. */
  readonly #trail: number[] = [];
  #trailLength = 0;
  /** The paths left to try: an instruction each, and a pair of a position and a length of the trail. */
  readonly #paths: (Instruction | undefined)[] = [];
  readonly #places: number[] = [];
  /** These stacks keep their own lengths, because an array gives memory back as it is popped, which is slow. */
  #pathCount = 0;
  #memo: Uint32Array | undefined;
  #memoStart = 0;
  #ceiling: number;
  #origin = 0;
  #skipTo = 0;
  #depth = 0;
  /** Where the current attempt began. */
  #start = 0;
  #pause: Pause | undefined;
  #pauseAfter = 0;

  constructor(program: Program, text: string, meter: Meter) {
    this.#program = program;
    this.#text = text;
    this.#meter = meter;
    this.#ceiling = text.length;
    // The slot past the program's own holds the current call.
    this.slots = new Array<number>(program.slotCount + 1).fill(-1);
  }

  /** Finds the leftmost match that starts at `from` or later. */
  search(from: number, goal: Goal): boolean {
    this.#origin = from;
    return this.#match(from, goal, true);
  }

  /** Matches where a match is known to lie. No fork is tried twice at one position, so this takes linear time. */
  matchWithin(start: number, end: number, goal: Goal): boolean {
    const bits = (end - start + 1) * this.#program.forkCount;
    if (!this.#program.dependsOnHistory && bits <= maxMemoBits) {
      this.#memo = new Uint32Array((bits + 31) >> 5);
      // The paths that wait take memory, so there is an end to this generosity.
      this.#meter.allow(Math.min(freeStepsPerCharacter * (end - start), maxFreeStepsWithin));
    }
    // Without look-around and the like, the way to the end takes at least a step for each character.
    if (goal === end && !this.#program.dependsOnHistory) this.#meter.expect((end - start) >> 1);
    this.#memoStart = start;
    this.#ceiling = end;
    return this.matchAt(start, goal);
  }

  matchAt(start: number, goal: Goal): boolean {
    return this.#match(start, goal, false);
  }

  #match(start: number, goal: Goal, searching: boolean): boolean {
    this.#start = start;
    const matched = this.#proceed(goal, searching);
    if (matched !== undefined) return matched;
    const key = [this.#program, this.#text, start, this.#ceiling, goal, searching];
    const slots = lengthy(this.#meter.budget, key, this.#finish(goal, searching));
    // Another backtracker may have done the work, which leaves this one where it paused.
    this.#pause = undefined;
    this.#pathCount = 0;
    this.#undo(0);
    if (slots) this.slots = [...slots];
    return slots !== undefined;
  }

  *#finish(goal: Goal, searching: boolean): Task<readonly number[] | undefined> {
    for (;;) {
      yield turn;
      const matched = this.#proceed(goal, searching);
      if (matched !== undefined) return matched ? [...this.slots] : undefined;
    }
  }

  /** Works for a while, and gives `undefined` if that was not enough. */
  #proceed(goal: Goal, searching: boolean): boolean | undefined {
    const meter = this.#meter;
    this.#pauseAfter = meter.steps + stepsPerPause;
    if (!searching) return this.#attempt(goal);
    const text = this.#text;
    let first = this.#program.entry;
    while (first.op === Op.save) first = first.next;
    const { op, set } = first;
    while (this.#start <= text.length) {
      if (meter.steps > this.#pauseAfter) return undefined;
      const point = text.codePointAt(this.#start) ?? -1;
      meter.allow(freeStepsPerCharacter);
      meter.spend(1);
      const matched = (op !== Op.consume || set!.has(point)) && this.#attempt(goal);
      if (matched !== false) return matched;
      this.#start = Math.max(this.#start + widthOf(point), this.#skipTo);
    }
    return false;
  }

  #attempt(goal: Goal): boolean | undefined {
    const pause = this.#pause;
    this.#pause = undefined;
    if (!pause) this.slots[0] = this.#start;
    const end = this.#run(pause?.at ?? this.#program.entry, pause?.position ?? this.#start, goal, pause?.best);
    if (end === paused) return undefined;
    this.slots[1] = end;
    return end !== failed;
  }

  /**
   * Gives the end of the match, with the slots as it left them; or else fails, with the slots as they were. Unless it
   * is nested, it may pause instead.
   */
  #run(entry: Instruction, start: number, goal: Goal, bestSoFar?: Best): number {
    const text = this.#text;
    const paths = this.#paths;
    const places = this.#places;
    const isNested = this.#depth > 0;
    const floor = isNested ? this.#pathCount : 0;
    const trailFloor = isNested ? this.#trailLength : 0;
    let best = bestSoFar;
    let at = entry;
    let position = start;
    let work = 0;
    for (;;) {
      if (++work >= 1024) {
        this.#meter.spend(work);
        work = 0;
        if (!isNested && this.#meter.steps > this.#pauseAfter) {
          this.#pause = { at, position, best };
          return paused;
        }
      }
      if (at.op === Op.consume) {
        const point = position < this.#ceiling ? text.codePointAt(position)! : -1;
        position = at.set!.has(point) ? position + widthOf(point) : failed;
      } else if (at.op === Op.fork) {
        if (this.#memo && this.#wasTried(this.#memo, at, position)) position = failed;
        else this.#postpone(at.other, position);
      } else if (at.op === Op.accept) {
        if (goal === "first" || position === (goal === "longest" ? this.#ceiling : goal)) {
          this.#pathCount = floor;
          this.#meter.spend(work);
          return position;
        }
        if (goal === "longest" && position > (best?.end ?? failed)) best = { end: position, slots: [...this.slots] };
        position = failed;
      } else if (this.#branches(at)) {
        at = this.#branch(at, position);
        continue;
      } else position = this.#step(at, position);

      if (position !== failed) {
        at = at.next;
        continue;
      }
      if (this.#pathCount === floor) break;
      const top = --this.#pathCount;
      position = places[2 * top]!;
      if (!paths[top]) {
        this.#skipTo = position;
        break;
      }
      at = paths[top];
      this.#undo(places[2 * top + 1]!);
      work += stepsPerRetreat;
    }
    this.#meter.spend(work);
    this.#pathCount = floor;
    this.#undo(trailFloor);
    if (best) this.slots = best.slots;
    return best?.end ?? failed;
  }

  /** Leaves a path to try later. Without one, the attempt is abandoned instead, for `(*SKIP)`. */
  #postpone(path: Instruction | undefined, position: number): void {
    const top = this.#pathCount++;
    this.#paths[top] = path;
    this.#places[2 * top] = position;
    this.#places[2 * top + 1] = this.#trailLength;
  }

  #wasTried(memo: Uint32Array, fork: Instruction, position: number): boolean {
    const bit = (position - this.#memoStart) * this.#program.forkCount + fork.value;
    const word = memo[bit >> 5]!;
    memo[bit >> 5] = word | (1 << bit);
    return (word & (1 << bit)) !== 0;
  }

  #assign(slot: number, value: number): void {
    this.#trail[this.#trailLength++] = slot;
    this.#trail[this.#trailLength++] = this.slots[slot]!;
    this.slots[slot] = value;
  }

  #undo(length: number): void {
    const trail = this.#trail;
    for (let top = this.#trailLength - 2; top >= length; top -= 2) this.slots[trail[top]!] = trail[top + 1]!;
    this.#trailLength = length;
  }

  #branches(at: Instruction): boolean {
    return at.other !== undefined || at.op === Op.call || at.op === Op.return;
  }

  /** Runs an instruction that picks its successor, and cannot fail. */
  #branch(at: Instruction, position: number): Instruction {
    if (at.op !== Op.call && at.op !== Op.return) return this.#step(at, position) === failed ? at.other! : at.next;
    const current = this.#program.slotCount;
    this.#meter.spend(stepsPerCall + current);
    if (at.op === Op.call) {
      this.#assign(current, this.#calls.push({ returnTo: at.next, slots: [...this.slots] }) - 1);
      return this.#program.subroutines.get(at.value)!;
    }
    const { returnTo, slots } = this.#calls[this.slots[current]!]!;
    for (let slot = 2; slot <= current; slot++) this.#assign(slot, slots[slot]!);
    return returnTo;
  }

  /** Runs any other instruction, and gives the position after it. */
  #step(at: Instruction, position: number): number {
    switch (at.op) {
      case Op.save:
        this.#assign(at.value, position);
        return position;
      case Op.capture:
        this.#assign(2 * at.value, this.slots[at.limit]!);
        this.#assign(2 * at.value + 1, position);
        return position;
      case Op.skip:
        this.#postpone(undefined, position);
        return position;
      case Op.reference:
        return this.#repeatGroup(at, position);
      case Op.atomic:
        return this.#runNested(at.body!, position, "first");
      default:
        return this.#holds(at, position) ? position : failed;
    }
  }

  #holds(at: Instruction, position: number): boolean {
    switch (at.op) {
      case Op.boundary:
        return at.holds!(sideBefore(this.#text, position), sideAfter(this.#text, position));
      case Op.progress:
        return position !== this.slots[at.value];
      case Op.captured:
        return this.slots[2 * at.value]! >= 0;
      case Op.resume:
        return position === this.#origin;
      case Op.lookAhead:
        return (this.#runNested(at.body!, position, "first") !== failed) !== at.flag;
      case Op.lookBehind:
        return this.#precedes(at, position) !== at.flag;
      case Op.except:
        return this.#runNested(at.body!, this.slots[at.value]!, position) === failed;
      default:
        return false;
    }
  }

  /** A subroutine that calls itself inside a look-around nests without bound, and on the native stack. */
  #runNested(entry: Instruction, start: number, goal: Goal): number {
    if (++this.#depth > maxDepth) this.#meter.budget.exceed("maxNesting");
    this.#meter.spend(2);
    const end = this.#run(entry, start, goal);
    this.#depth--;
    return end;
  }

  #precedes({ body, value: min, limit: max }: Instruction, position: number): boolean {
    for (let length = 0, start = position; length <= max; length++) {
      if (length >= min && this.#runNested(body!, start, position) !== failed) return true;
      if (start === 0) break;
      this.#meter.spend(1);
      start -= widthOf(pointBefore(this.#text, start));
    }
    return false;
  }

  #repeatGroup({ value: group, flag: ignoreCase }: Instruction, position: number): number {
    const text = this.#text;
    const start = this.slots[2 * group]!;
    const length = this.slots[2 * group + 1]! - start;
    if (start < 0 || position + length > text.length) return failed;
    let offset = 0;
    while (offset < length) {
      const wanted = text.codePointAt(start + offset)!;
      const found = text.codePointAt(position + offset)!;
      if (wanted !== found && !(ignoreCase && casesOf(wanted).includes(found))) break;
      offset += widthOf(found);
    }
    this.#meter.spend(ignoreCase ? 2 * offset : offset >> 1);
    return offset < length ? failed : position + length;
  }
}
