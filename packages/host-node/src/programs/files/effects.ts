import type { FileEffect } from "@x/kernel";

/** Stands for a name that no rule mentions. */
export const anyName = "\u{10fffd}";

/** What to ask a gate, to learn whether a path may be read or written. */
export function effectOn(path: string, access: FileEffect["access"], more?: Partial<FileEffect>): FileEffect {
  return { kind: "file", access, operation: "open", path, ...more };
}
