import { parentOf } from "@x/kernel";

/** The directories above a path, nearest first. */
export function* directoriesAbove(path: string): Generator<string> {
  for (let ancestor = path; ancestor !== "/"; ) {
    ancestor = parentOf(ancestor);
    yield ancestor;
  }
}

/** Whether a path is one of these, or lies beneath one. */
export function isWithinAny(path: string, places: ReadonlySet<string>): boolean {
  return places.size > 0 && [path, ...directoriesAbove(path)].some((place) => places.has(place));
}

/** A directory's files stay together, which a disk reads faster. */
export function parentsFirst(paths: Iterable<string>): string[] {
  return [...paths].sort();
}

export function childrenFirst(paths: Iterable<string>): string[] {
  return parentsFirst(paths).reverse();
}
