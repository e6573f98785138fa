import type { Clues, DirectoryEntry, FileHandle, Stat, Survey, Task } from "@x/kernel";

type Names = Pick<ReadonlySet<string>, "has" | "size">;

export interface OverlayView {
  readonly entries: readonly DirectoryEntry[];
  /** The names for which the lower layer's file is not the one that shows. */
  readonly own?: Names;
  /** Stands in for the lower survey's own `open`, which it is given. */
  open(name: string, lower: (name: string) => Task<FileHandle>): Task<FileHandle>;
  /** Gives a lower file the identity that it has in the overlay. */
  renumber(stat: Stat, name: string): Stat | undefined;
}

/** What is known of a lower layer's directory, as far as it holds for one that lies over it. */
export function surveyOver({ stat, modeOf, sift, open }: Survey, view: OverlayView): Survey {
  const { entries, own, renumber } = view;
  return {
    entries,
    stat(name) {
      const lower = own?.has(name) ? undefined : stat?.(name);
      return lower && renumber(lower, name);
    },
    modeOf: modeOf && own?.size ? (name) => (own.has(name) ? undefined : modeOf(name)) : modeOf,
    open: open && ((name) => view.open(name, open)),
    sift: sift && own?.size ? (names, clues) => siftLower(sift, own, names, clues) : sift,
  };
}

function* siftLower(
  sift: NonNullable<Survey["sift"]>,
  own: Names,
  names: readonly string[],
  clues: Clues,
): Task<readonly string[]> {
  const lower = names.filter((name) => !own.has(name));
  return (yield* sift(lower, clues)).concat(names.filter((name) => own.has(name)));
}
