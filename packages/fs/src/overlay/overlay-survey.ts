import type { Clues, DirectoryEntry, FileHandle, Stat, Survey, Task } from "@x/kernel";

export interface OverlayView {
  readonly entries: readonly DirectoryEntry[];
  /** Whether the lower layer's file of this name is not the one that shows. */
  isOwn(name: string): boolean;
  /** Stands in for the lower survey's own `open`, which it is given. */
  open(name: string, lower: (name: string) => Task<FileHandle>): Task<FileHandle>;
  /** Gives a lower file the identity that it has in the overlay. */
  renumber(stat: Stat, name: string): Stat | undefined;
}

/** What is known of a lower layer's directory, as far as it holds for one that lies over it. */
export function surveyOver({ stat, modeOf, sift, open }: Survey, view: OverlayView): Survey {
  const { entries, isOwn, renumber } = view;
  function* siftLower(names: readonly string[], clues: Clues): Task<readonly string[]> {
    const lower = yield* sift!(
      names.filter((name) => !isOwn(name)),
      clues,
    );
    return lower.concat(names.filter(isOwn));
  }
  return {
    entries,
    stat(name) {
      const lower = isOwn(name) ? undefined : stat?.(name);
      return lower && renumber(lower, name);
    },
    modeOf: modeOf && ((name) => (isOwn(name) ? undefined : modeOf(name))),
    open: open && ((name) => view.open(name, open)),
    sift: sift && siftLower,
  };
}
