import type { LineChange } from "./changes.ts";

/** Changes that are shown together. Its ranges take in the context around them. */
export interface Hunk extends LineChange {
  readonly changes: readonly LineChange[];
}

/** Joins changes whose context would touch. A hunk of nothing but `isIgnorable` changes is left out. */
export function groupHunks(
  changes: readonly LineChange[],
  beforeLength: number,
  context: number,
  isIgnorable: (change: LineChange) => boolean = () => false,
): Hunk[] {
  const groups: LineChange[][] = [];
  for (const change of changes) {
    const group = groups.at(-1);
    const reach = isIgnorable(change) ? context : 2 * context + 1;
    if (group && change.beforeStart - group.at(-1)!.beforeEnd < reach) group.push(change);
    else groups.push([change]);
  }
  return groups.filter((group) => !group.every(isIgnorable)).map((group) => surround(group, beforeLength, context));
}

function surround(changes: readonly LineChange[], beforeLength: number, context: number): Hunk {
  const first = changes[0]!;
  const last = changes.at(-1)!;
  const trailing = Math.min(context, beforeLength - last.beforeEnd);
  return {
    beforeStart: Math.max(0, first.beforeStart - context),
    beforeEnd: last.beforeEnd + trailing,
    afterStart: Math.max(0, first.afterStart - context),
    afterEnd: last.afterEnd + trailing,
    changes,
  };
}
