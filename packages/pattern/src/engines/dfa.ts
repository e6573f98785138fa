import { type Budget, lengthy, type Task, turn } from "@x/kernel";
import { Side, sideAfter, sideBefore, sideOf } from "../characters/boundaries.ts";
import { pointBefore } from "../characters/character-set.ts";
import { Meter } from "./meter.ts";
import { type Instruction, Op, type Program } from "./program.ts";

/** A row of the table has a column for each ASCII character, and these two. */
const finalNewline = 128;
const endOfText = 129;
const rowLength = 130;

/** An entry of the table is the next state's row times two, plus one if a match ended before the character. */
const unknown = -1;
const dead = 0;

const charactersPerTurn = 2 ** 16;
const stepsPerState = 32;

interface State {
  /** The live instructions, in cohorts by where their match began, the earliest first. A gap ends each cohort. */
  readonly live: readonly (Instruction | undefined)[];
  /** Whether a match may still begin further on. */
  readonly searching: boolean;
  /** The character that was consumed last. */
  readonly behind: Side;
}

/** A pass over a text that has not ended. It holds a state, not a row, since another pass may empty the table. */
interface Pass {
  readonly state: State;
  readonly position: number;
  /** The best offset so far, or -1. */
  readonly found: number;
}

const deadState: State = { live: [], searching: false, behind: Side.edge };

function hashOf({ live, behind }: State): number {
  let hash: number = behind;
  for (const instruction of live) hash = Math.imul(hash ^ (hash >>> 15) ^ (instruction?.id ?? -1), 0x2c1b3c6d);
  return hash >> 2;
}

function isSame(left: State, right: State): boolean {
  if (left.behind !== right.behind || left.searching !== right.searching) return false;
  return left.live.length === right.live.length && left.live.every((each, index) => each === right.live[index]);
}

/**
 * Finds where matches end, in time linear in the text. States are built when the text first leads to them, and are
 * all dropped when they grow too many.
 */
export class Dfa {
  readonly #program: Program;
  readonly #searching: boolean;
  /** Whether a match cuts off the paths that are preferred less, as in Perl. */
  readonly #ranked: boolean;
  readonly #capacity: number;
  readonly #visited: Float64Array;
  #visit = 0;
  #table = new Int32Array(4 * rowLength);
  #states = [deadState];
  /** The rows of the states, by a hash of each. */
  #rows = new Map<number, number[]>();
  #wideEntries = new Map<number, number>();
  #starts: number[] = [];
  #weight = 0;
  #meter: Meter | undefined;

  /** With `searching`, a match may begin anywhere, and the leftmost wins; Perl's choice among those, if it can be told. */
  constructor(program: Program, searching: boolean) {
    this.#program = program;
    this.#searching = searching;
    this.#ranked = searching && !program.posix && !program.dependsOnHistory;
    this.#capacity = Math.min(2000 + program.size, 100_000) * rowLength;
    this.#visited = new Float64Array(program.size);
  }

  /** Where the longest match from `from` ends, or else the first to end; -1 if none does. */
  forward(text: string, from: number, longest: boolean, budget: Budget): number {
    const row = this.#start(this.#program.hasBoundaries ? sideBefore(text, from) : Side.edge);
    const outcome = this.#goForward(text, row, from, -1, longest, budget);
    return typeof outcome === "number" ? outcome : this.#finish(outcome, text, from, 0, longest, budget);
  }

  /** The same for a reversed program, from `from` leftwards and no further than `floor`. */
  backward(text: string, from: number, floor: number, longest: boolean, budget: Budget): number {
    const row = this.#start(this.#program.hasBoundaries ? sideAfter(text, from) : Side.edge);
    const outcome = this.#goBackward(text, row, from, -1, floor, longest, budget);
    return typeof outcome === "number" ? outcome : this.#finish(outcome, text, from, floor, longest, budget);
  }

  #finish(pass: Pass, text: string, from: number, floor: number, longest: boolean, budget: Budget): number {
    return lengthy(budget, [this, text, from, floor, longest], this.#goInTurns(pass, text, floor, longest, budget));
  }

  *#goInTurns(begun: Pass, text: string, floor: number, longest: boolean, budget: Budget): Task<number> {
    const meter = this.#meter ?? new Meter(budget);
    let outcome: Pass | number = begun;
    while (typeof outcome !== "number") {
      if (budget.tick()) yield turn;
      // Another run may have used this automaton meanwhile.
      this.#meter = meter;
      const { state, position, found }: Pass = outcome;
      outcome = this.#program.reversed
        ? this.#goBackward(text, this.#rowOf(state), position, found, floor, longest, budget)
        : this.#goForward(text, this.#rowOf(state), position, found, longest, budget);
    }
    return outcome;
  }

  #goForward(
    text: string,
    firstRow: number,
    from: number,
    found: number,
    longest: boolean,
    budget: Budget,
  ): Pass | number {
    let row = firstRow;
    let table = this.#table;
    let end = found;
    let position = from;
    const last = text.length - 1;
    const stop = Math.min(text.length, position + charactersPerTurn);
    for (; position < stop && row !== dead; position++) {
      const at = position;
      const unit = text.charCodeAt(position);
      let entry = unit < 0x80 && position !== last ? table[row + unit]! : unknown;
      if (entry === unknown) {
        const point = text.codePointAt(position)!;
        entry = this.#follow(row, point, position === last, budget);
        table = this.#table;
        if (point > 0xffff) position++;
      }
      row = entry >> 1;
      if ((entry & 1) === 0) continue;
      end = at;
      if (!longest) row = dead;
    }
    budget.charge(1 + ((position - from) >> 5));
    if (row === dead) return end;
    if (position < text.length) return { state: this.#states[row / rowLength]!, position, found: end };
    return this.#follow(row, -1, false, budget) & 1 ? text.length : end;
  }

  #goBackward(
    text: string,
    firstRow: number,
    from: number,
    found: number,
    floor: number,
    longest: boolean,
    budget: Budget,
  ): Pass | number {
    let row = firstRow;
    let start = found;
    for (let position = from, count = 0; row !== dead && position >= floor; count++) {
      if (count === charactersPerTurn) return { state: this.#states[row / rowLength]!, position, found: start };
      if (count % 1024 === 0) budget.charge(count === 0 ? 1 : 64);
      const point = position === 0 ? -1 : pointBefore(text, position);
      const entry = this.#follow(row, point, position === text.length, budget);
      if (entry & 1) {
        start = position;
        if (!longest) break;
      }
      row = entry >> 1;
      position -= point > 0xffff ? 2 : 1;
    }
    return start;
  }

  #start(behind: Side): number {
    this.#meter = undefined;
    const searching = this.#searching;
    this.#starts[behind] ??= this.#rowOf({
      live: searching ? [] : [this.#program.entry, undefined],
      searching,
      behind,
    });
    return this.#starts[behind];
  }

  /** The entry for a code point, or for -1 at the end of the text. */
  #follow(row: number, point: number, isLast: boolean, budget: Budget): number {
    const column = point < 0 ? endOfText : isLast && point === 0x0a ? finalNewline : point;
    const known = point < 0x80 ? this.#table[row + column]! : this.#wideEntries.get(this.#wideKey(row, point));
    if (known !== undefined && known !== unknown) return known;

    const state = this.#states[row / rowLength]!;
    const from = this.#weight > this.#capacity ? this.#startAfresh(state) : row;
    this.#meter ??= new Meter(budget);
    const entry = this.#advance(state, point, point < 0 ? Side.edge : sideOf(point, isLast), this.#meter);
    this.#meter.settle();
    if (point < 0x80) this.#table[from + column] = entry;
    else {
      this.#wideEntries.set(this.#wideKey(from, point), entry);
      this.#weight += 8;
    }
    return entry;
  }

  #wideKey(row: number, point: number): number {
    return (row / rowLength) * 0x110000 + point;
  }

  #startAfresh(current: State): number {
    this.#states = [deadState];
    this.#rows.clear();
    this.#wideEntries.clear();
    this.#starts = [];
    this.#weight = 0;
    return this.#rowOf(current);
  }

  #advance(state: State, point: number, ahead: Side, meter: Meter): number {
    const { entry, reversed, hasBoundaries } = this.#program;
    const [before, after] = reversed ? [ahead, state.behind] : [state.behind, ahead];
    const live: (Instruction | undefined)[] = [];
    const pending: Instruction[] = [];
    const visited = this.#visited;
    const visit = ++this.#visit;
    let steps = stepsPerState;
    let matched = false;
    for (const thread of state.searching ? state.live.concat(entry, undefined) : state.live) {
      if (!thread && live.at(-1)) live.push(undefined);
      // Whatever began later can no longer be leftmost.
      if (!thread && matched) break;
      for (let at = thread; at; at = pending.pop()) {
        if (visited[at.id] === visit || (matched && this.#ranked)) continue;
        visited[at.id] = visit;
        steps++;
        if (at.op === Op.consume) {
          if (at.set!.has(point)) live.push(at.next);
        } else if (at.op === Op.accept) matched = true;
        else if (at.op === Op.fork) pending.push(at.other!, at.next);
        else if (at.op === Op.boundary ? at.holds!(before, after) : at.op !== Op.fail) pending.push(at.next);
      }
    }
    meter.spend(steps + live.length);
    const searching = state.searching && !matched;
    const isDead = point < 0 || (live.length === 0 && !searching);
    const row = isDead ? dead : this.#rowOf({ live, searching, behind: hasBoundaries ? ahead : Side.edge });
    return row * 2 + (matched ? 1 : 0);
  }

  #rowOf(state: State): number {
    const hash = hashOf(state);
    const alike = this.#rows.get(hash) ?? [];
    const known = alike.find((row) => isSame(this.#states[row / rowLength]!, state));
    if (known !== undefined) return known;

    const row = this.#states.length * rowLength;
    if (row === this.#table.length) {
      const larger = new Int32Array(2 * row);
      larger.set(this.#table);
      this.#table = larger;
    }
    this.#table.fill(unknown, row, row + rowLength);
    this.#states.push(state);
    this.#rows.set(hash, [...alike, row]);
    this.#weight += rowLength + state.live.length;
    return row;
  }
}
