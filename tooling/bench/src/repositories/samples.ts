import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { realGit } from "./clones.ts";

/** What an agent might be working on. */
export interface Sample {
  readonly file: string;
  readonly directory: string;
  readonly extension: string;
  /** The longest name in the file. */
  readonly word: string;
}

/** Source files of a middling size, evenly spaced through the project, so that nobody has chosen them. */
export function samplesOf(root: string, extension: string, count: number): Sample[] {
  const files = realGit(root, "ls-files", `*.${extension}`)
    .split("\n")
    .filter((file) => /^[\w./-]+$/.test(file) && isMiddling(statSync(join(root, file)).size));
  return Array.from({ length: count }, (_, index) => {
    const file = files[Math.floor(((index + 0.5) * files.length) / count)]!;
    const names = readFileSync(join(root, file), "utf8").match(/\b[a-z]\w{5,29}\b/gi) ?? [];
    const word = names.reduce((longest, name) => (name.length > longest.length ? name : longest));
    return { file, directory: dirname(file), extension, word };
  });
}

function isMiddling(bytes: number): boolean {
  return bytes >= 4000 && bytes <= 20_000;
}
