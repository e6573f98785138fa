import { parentOf } from "@x/kernel";

/** The directories above a path, nearest first. */
export function* ancestorsOf(path: string): Generator<string> {
  for (let ancestor = path; ancestor !== "/"; ) {
    ancestor = parentOf(ancestor);
    yield ancestor;
  }
}

/** A directory's files stay together, which a disk reads faster. */
export function parentsFirst(paths: Iterable<string>): string[] {
  return [...paths].sort();
}

export function childrenFirst(paths: Iterable<string>): string[] {
  return parentsFirst(paths).reverse();
}

/** A path as a person would type it in a command. */
export function shellWord(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
