import { lstatSync } from "node:fs";
import { ifPossible, toHostPath } from "@x/host-node/internal";
import type { Stat } from "@x/kernel";
import { Roster } from "./roster.ts";

/** The `stat` that a path of the host had when something was learnt of it. */
export interface Fact {
  readonly path: string;
  readonly stat: Stat;
  /** Whether a later change would show in `stat`. If not, the fact lasts for one look. */
  readonly isLasting: boolean;
  /** The last look in which it was found to hold. */
  look: number;
  /** Its place in the roster, or -1. */
  slot: number;
}

/** With fewer new facts than these, it is not worth drawing up a roster. */
const minNewFacts = 500;
const absentIsNoError = { throwIfNoEntry: false } as const;

/** Tells whether facts still hold. None does unless it has been compared with the disk since the latest look began. */
export class Checker {
  #look = 0;
  #roster: Roster | undefined;
  #newFacts = 0;

  get wantsRoster(): boolean {
    return this.#newFacts >= minNewFacts + (this.#roster?.length ?? 0) / 16;
  }

  /** Takes all the facts that are kept, in the order in which a walk would ask about them. Call `beginLook` next. */
  enrol(facts: readonly Fact[]): void {
    const lasting = facts.filter(({ isLasting }) => isLasting);
    for (const [slot, fact] of lasting.entries()) fact.slot = slot;
    this.#roster = new Roster(lasting);
    this.#newFacts = 0;
  }

  /** Call it when facts have been dropped, so that the roster's copy of them goes too. */
  dismissRoster(): void {
    this.#newFacts += this.#roster?.length ?? 0;
    this.#roster = undefined;
  }

  beginLook(): void {
    this.#look++;
    this.#roster?.beginLook(this.#look);
  }

  /** Call it before reading what the `stat` is to vouch for. */
  note(path: string, stat: Stat, showsChanges = true): Fact {
    const isLasting = showsChanges && isSettled(stat, Date.now());
    if (isLasting) this.#newFacts++;
    return { path, stat, isLasting, look: this.#look, slot: -1 };
  }

  holds(fact: Fact): boolean {
    if (fact.look === this.#look) return true;
    if (!fact.isLasting) return false;
    const isConfirmed = (fact.slot >= 0 && this.#roster?.confirms(fact.slot)) || isUnchanged(fact);
    if (isConfirmed) fact.look = this.#look;
    return isConfirmed;
  }
}

/** A file that changed within one tick of its filesystem's clock can change again, and keep its times. */
export function isSettled({ ctime }: Stat, now: number): boolean {
  return now - ctime > (ctime % 10 === 0 ? 2000 : 50);
}

/** No link can mislead it into telling more than that, so it need not guard against them as a disk does. */
function isUnchanged({ path, stat: { inode, size, mtime, ctime } }: Fact): boolean {
  const now = ifPossible(() => lstatSync(toHostPath(path), absentIsNoError));
  return now?.ctimeMs === ctime && now.mtimeMs === mtime && now.size === size && now.ino === inode;
}
