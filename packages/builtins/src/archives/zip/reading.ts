import { attempt, compareText, type Process, type Stream, SystemError, type Task, type Writer } from "@x/kernel";
import { compileGlob, hasGlobSyntax } from "@x/pattern";
import { counted } from "@x/utility";
import { splitPath } from "../../files/names.ts";
import type { Entry } from "./directory.ts";

export const status = { warning: 1, damaged: 2, noArchive: 9, noMatch: 11, cannotWrite: 50, unsupported: 81 };

export interface Archive {
  readonly name: string;
  readonly archive: Stream;
}

/** Where to put the blank line between several archives, and the summary after them. */
interface Layout {
  readonly gaps: Writer | undefined;
  readonly summary: Writer | undefined;
}

/** The name as given or with `.zip` added, or else the files that its last part matches as a pattern. */
function* findArchives({ files, budget }: Process, typed: string): Task<string[]> {
  for (const name of [typed, `${typed}.zip`, `${typed}.ZIP`]) {
    if ((yield* files.probe(name))?.type === "file") return [name];
  }
  const { directory, name: pattern } = splitPath(typed);
  const entries = hasGlobSyntax(pattern, false) ? yield* attempt(files.list(`${directory}.`)) : [];
  const names: string[] = [];
  for (const { name } of entries instanceof SystemError ? [] : entries) {
    if ((name.startsWith(".") && !pattern.startsWith(".")) || !compileGlob(pattern).matches(name, budget)) continue;
    if ((yield* files.probe(directory + name))?.type === "file") names.push(directory + name);
  }
  return names.sort(compareText);
}

/** Visits each archive that the operand names, and returns the worst status. If there is none, it says so. */
export function* eachArchive(
  process: Process,
  command: string,
  typed: string,
  { gaps, summary }: Layout,
  visit: (archive: Archive) => Task<number>,
): Task<number> {
  const names = yield* findArchives(process, typed);
  if (names.length === 0) {
    const output = command === "zipinfo" ? process.stdout : process.stderr;
    yield* output.write(`${command}:  cannot find or open ${typed}, ${typed}.zip or ${typed}.ZIP.\n`);
    if (hasGlobSyntax(typed, false)) yield* output.write("\nNo zipfiles found.\n");
    return status.noArchive;
  }
  const statuses: number[] = [];
  for (const name of names) {
    if (gaps && statuses.length > 0) yield* gaps.write("\n");
    const archive = yield* process.files.open(name);
    statuses.push(yield* visit({ name, archive }));
    yield* archive.close();
  }
  if (summary && names.length > 1) yield* summary.write(summarize(statuses));
  return statuses.reduce((worst, each) => Math.max(worst, each));
}

function summarize(statuses: readonly number[]): string {
  const count = (least: number, most = least): number =>
    statuses.filter((each) => each >= least && each <= most).length;
  const outcomes = [
    [count(0), `${count(0) === 1 ? "was" : "were"} successfully processed`],
    [count(status.warning), "had warnings but no fatal errors"],
    [count(status.damaged, Infinity), "had fatal errors"],
  ] as const;
  return `\n${outcomes.map(([total, outcome]) => (total > 0 ? `${counted(total, "archive")} ${outcome}.\n` : "")).join("")}`;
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
