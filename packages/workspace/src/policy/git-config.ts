import { parseConfig, withSetting } from "@x/git/config";
import { ifPossible } from "@x/host-node/internal";

export const maxConfigBytes: number = 2 ** 20;

/** Tracking, remotes and identity. Any key that is not known to be harmless may name a program. */
const harmlessKeys = [
  /^branch\..+\.(remote|pushremote|merge|rebase|description)$/,
  /^remote\..+\.(url|pushurl|fetch|push|tagopt|prune)$/,
  // VS Code and gh leave these notes, which go along when a branch or a remote is renamed or removed.
  /^(branch\..+\.((vscode|gh)-merge-base|github-pr-(owner-number|base-branch))|remote\..+\.gh-resolved)$/,
  /^(user\.(name|email)|push\.(default|autosetupremote)|pull\.(rebase|ff)|init\.defaultbranch)$/,
];
/** git starts a helper for `NAME::ADDRESS` and for a scheme that it does not know, and may take a dash for an option. */
const startsProgram = /^-|^[\w+.-]*::|^(?!(https?|ssh|git|file):)[\w+.-]+:\/\/|[\0-\x08\x0b-\x1f]/;

/** Each key's values. It throws if the text is malformed. */
export function settingsIn(text: string): Map<string, string[]> {
  const settings = new Map<string, string[]>();
  for (const { key, value } of parseConfig(text, "config"))
    if (key !== undefined && !settings.get(key)?.push(value)) settings.set(key, [value]);
  return settings;
}

/** The keys whose values differ, with the values that they have `after`. */
export function changedSettings(before: string, after: string): Map<string, string[]> {
  const [old, current] = [settingsIn(before), settingsIn(after)];
  const keys = [...new Set([...old.keys(), ...current.keys()])];
  const changed = keys.filter((key) => JSON.stringify(old.get(key)) !== JSON.stringify(current.get(key)));
  return new Map(changed.map((key) => [key, current.get(key) ?? []]));
}

/** Makes our changes to their text, key by key. A key that both have set stays theirs. It cannot carry over a list. */
export function mergeSettings(base: string, ours: string, theirs: string): string | undefined {
  const taken = changedSettings(base, theirs);
  let text = theirs;
  for (const [key, values] of changedSettings(base, ours)) {
    if (values.length > 1) return undefined;
    if (!taken.has(key)) text = withSetting(text, "config", key, values[0]);
  }
  return text;
}

/** Whether a change to a repository's configuration leaves what git runs as it was. */
export function isHarmlessChange(before: string, after: string): boolean {
  const changes = after.includes("\0") ? undefined : ifPossible(() => changedSettings(before, after));
  const isHarmless = ([key, values]: [string, string[]]): boolean =>
    harmlessKeys.some((pattern) => pattern.test(key)) &&
    (key.endsWith(".description") || !values.some((value) => startsProgram.test(value)));
  return changes !== undefined && [...changes].every(isHarmless);
}
