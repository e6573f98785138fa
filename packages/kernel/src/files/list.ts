import { done, type Task, turn } from "../tasks/task.ts";
import { compareText } from "../text/utf8.ts";
import { type Caller, Owner } from "./caller.ts";
import { SystemError } from "./errors.ts";
import type { DirectoryEntry } from "./file-system.ts";
import { may, mustExist, resolve } from "./resolve.ts";
import type { Survey, Surveyor } from "./survey.ts";
import { listSystemFiles } from "./system-files.ts";

export interface Listed {
  /** With links resolved. */
  readonly path: string;
  readonly survey: Survey;
}

/** With a surveyor, the filesystem is asked for all that it knows. */
export function* listDirectory(caller: Caller, directory: string, surveyor?: Surveyor): Task<Listed> {
  const { fileSystem, commands, knownDirectories } = caller.kernel;
  const { path, stat, system } = mustExist(yield* resolve(caller, directory, true, true));
  if (stat.type !== "directory") throw new SystemError("ENOTDIR");
  if (!may(caller, stat, "read")) throw new SystemError("EACCES");
  const isSearchable = may(caller, stat, "execute");
  // Its entries are likely to be looked at next.
  if (isSearchable) knownDirectories.add(path);
  const asking = caller.authorize({ kind: "file", access: "read", operation: "list", path });
  if (asking !== done) yield* asking;
  if (caller instanceof Owner) return { path, survey: plainSurvey(yield* fileSystem.list(path)) };
  if (path === "/dev/fd") return { path, survey: plainSurvey(caller.descriptors.numbers().map(descriptorEntry)) };

  const supplied = listSystemFiles(path, commands);
  const isSurveyed = surveyor && isSearchable && !system && supplied.length === 0;
  let survey = isSurveyed && fileSystem.survey ? yield* fileSystem.survey(path, surveyor) : undefined;
  if (!survey) {
    const own = system ? [] : yield* fileSystem.list(path);
    survey = plainSurvey(
      supplied.length === 0 ? own : [...new Map([...supplied, ...own].map((one) => [one.name, one])).values()],
    );
  }
  if (caller.budget.tick(8 + survey.entries.length * 4)) yield turn;
  return { path, survey };
}

/** The survey of a directory of which only the entries are known. It sorts them in place. */
export function plainSurvey(entries: DirectoryEntry[]): Survey {
  return { entries: entries.sort(byName) };
}

function descriptorEntry(descriptor: number): DirectoryEntry {
  return { name: `${descriptor}`, type: "symlink" };
}

function byName(a: DirectoryEntry, b: DirectoryEntry): number {
  return compareText(a.name, b.name);
}
