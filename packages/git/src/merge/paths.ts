import { ancestorsOf } from "@x/kernel";
import type { Entry, Snapshot } from "../repository/trees.ts";

/** A position in `Three`, and one less than a stage of the index. */
export type Side = 1 | 2;

export type Three<T> = [base: T, ours: T, theirs: T];

export const bothSides: readonly Side[] = [1, 2];

export function opposite(side: Side): Side {
  return side === 1 ? 2 : 1;
}

export interface MergeSettings {
  /** What messages and conflict markers call the three. */
  readonly labels: Readonly<Three<string>>;
  /** How deep this merge lies in the making of a base for another. */
  readonly depth: number;
  /** Which side wins where both have changed the same lines. */
  readonly favours?: "ours" | "theirs" | undefined;
  /** How alike a renamed file must be, in percent. */
  readonly threshold?: number | undefined;
}

/** What has come together at one path. */
export interface Meeting {
  readonly stages: Three<Entry | undefined>;
  /** Where each version lies in its own commit. */
  readonly origins: Three<string>;
  /** The side to take, if two of the three were the same before any rename was followed. */
  readonly winner?: Side | undefined;
  /** Whether it is in doubt that the file belongs at this path. */
  isMisplaced?: boolean;
}

/** A merge under way: the paths that either side has changed, and what there is to tell about each. */
export class MergePaths {
  readonly sides: Readonly<Three<Snapshot>>;
  readonly settings: MergeSettings;
  readonly meetings = new Map<string, Meeting>();
  readonly notes = new Map<string, string[]>();
  /** Set by a conflict that leaves no trace in the index. */
  isDoubtful = false;
  readonly #directories: Three<Set<string> | undefined> = [undefined, undefined, undefined];

  constructor(sides: Readonly<Three<Snapshot>>, settings: MergeSettings) {
    this.sides = sides;
    this.settings = settings;
  }

  tell(path: string, note: string): void {
    this.notes.set(path, [...(this.notes.get(path) ?? []), note]);
  }

  hasDirectory(side: 0 | Side, path: string): boolean {
    this.#directories[side] ??= new Set([...this.sides[side].keys()].flatMap(ancestorsOf));
    return this.#directories[side].has(path);
  }

  /** A free name for a side's file that cannot stay where it is. */
  nameAside(path: string, side: Side): string {
    const stem = `${path}~${this.settings.labels[side].replaceAll("/", "_")}`;
    const isTaken = (name: string): boolean =>
      this.sides.some((files, place) => files.has(name) || this.hasDirectory(place as 0 | Side, name));
    let name = stem;
    for (let number = 0; isTaken(name); number++) name = `${stem}_${number}`;
    return name;
  }
}
