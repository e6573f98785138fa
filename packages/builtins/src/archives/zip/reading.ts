import type { Process, Stream, Task } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { counted } from "@x/utility";
import type { Entry } from "./directory.ts";

export const status = { warning: 1, damaged: 2, noArchive: 9, noMatch: 11, cannotWrite: 50, unsupported: 81 };

/** Opens the archive under the name given, or with `.zip` added. If there is none, it says so. */
export function* findArchive(
  process: Process,
  command: string,
  typed: string,
): Task<{ readonly name: string; readonly archive: Stream } | undefined> {
  for (const name of [typed, `${typed}.zip`, `${typed}.ZIP`]) {
    if ((yield* process.files.probe(name))?.type === "file") return { name, archive: yield* process.files.open(name) };
  }
  const output = command === "zipinfo" ? process.stdout : process.stderr;
  yield* output.write(`${command}:  cannot find or open ${typed}, ${typed}.zip or ${typed}.ZIP.\n`);
  return undefined;
}

export function extraBytesWarning(name: string, count: number): string {
  return `warning [${name}]:  ${counted(count, "extra byte")} at beginning or within zipfile\n  (attempting to process anyway)`;
}

/** The patterns after an archive's name. Those after `-x` leave entries out. */
export class Selection {
  readonly #wanted: readonly string[];
  readonly #excluded: readonly string[];
  readonly #matches: (pattern: string, entry: Entry) => boolean;

  constructor(
    { budget }: Process,
    operands: readonly string[],
    given: readonly { readonly key: string; readonly position: number }[],
    ignoreCase: boolean,
  ) {
    const split = Math.max(1, given.find(({ key }) => key === "excludes")?.position ?? operands.length);
    this.#wanted = operands.slice(1, split);
    this.#excluded = operands.slice(split);
    this.#matches = (pattern, { name }) => compileGlob(pattern, { ignoreCase }).matches(name, budget);
  }

  choose(all: readonly Entry[]): Entry[] {
    const matchesAny = (patterns: readonly string[], entry: Entry): boolean =>
      patterns.some((pattern) => this.#matches(pattern, entry));
    return all.filter(
      (entry) => (this.#wanted.length === 0 || matchesAny(this.#wanted, entry)) && !matchesAny(this.#excluded, entry),
    );
  }

  /** A message for each wanted pattern that matches nothing. */
  cautions(all: readonly Entry[]): string[] {
    const unmatched = this.#wanted.filter((pattern) => !all.some((entry) => this.#matches(pattern, entry)));
    return unmatched.map((pattern) => `caution: filename not matched:  ${pattern}`);
  }
}
