import { attempt, joinPath, type Process, SystemError, type Task } from "@x/kernel";
import { Failure, flag, list, type OptionValues, quoteName, UsageFailure } from "@x/utility";
import { splitPath } from "./names.ts";

export const targetOptions = {
  targetDirectory: list("-t, --target-directory=DIRECTORY", "put every source into DIRECTORY"),
  noTargetDirectory: flag("-T, --no-target-directory", "treat the destination as a file, even if it is a directory"),
};

export const targetUsage = [
  "[OPTION]... [-T] SOURCE DEST",
  "[OPTION]... SOURCE... DIRECTORY",
  "[OPTION]... -t DIRECTORY SOURCE...",
];

/** The operands of `cp`, `mv`, `ln` or `install`. */
export interface Targets {
  readonly sources: readonly string[];
  readonly target: string;
  /** Whether the sources go into `target`, or the one source becomes it. */
  readonly isDirectory: boolean;
}

/** Tells the sources from the target, or throws GNU's message. Without `follow`, a link is not a directory. */
export function* findTargets(
  process: Process,
  operands: readonly string[],
  { targetDirectory, noTargetDirectory }: OptionValues<typeof targetOptions>,
  follow = true,
): Task<Targets> {
  const [named, extra] = targetDirectory;
  if (extra !== undefined) throw new Failure("multiple target directories specified");
  if (named !== undefined) {
    const problem = yield* whyNoDirectory(process, named, true);
    if (operands.length === 0) throw new UsageFailure("missing file operand");
    if (noTargetDirectory) throw new Failure("cannot combine --target-directory (-t) and --no-target-directory (-T)");
    if (problem) throw new Failure(`target directory ${quoteName(named)}: ${problem.message}`);
    return { sources: operands, target: named, isDirectory: true };
  }
  const sources = operands.slice(0, -1);
  const target = operands.at(-1);
  if (target === undefined) throw new UsageFailure("missing file operand");
  if (sources.length === 0) throw new UsageFailure(`missing destination file operand after ${quoteName(target)}`);
  if (noTargetDirectory) {
    if (sources.length > 1) throw new UsageFailure(`extra operand ${quoteName(operands[2]!)}`);
    return { sources, target, isDirectory: false };
  }
  const problem = yield* whyNoDirectory(process, target, follow);
  if (problem && sources.length > 1) throw new Failure(`target ${quoteName(target)}: ${problem.message}`);
  return { sources, target, isDirectory: !problem };
}

function* whyNoDirectory({ files }: Process, path: string, follow: boolean): Task<SystemError | undefined> {
  const stat = yield* attempt(follow ? files.stat(path) : files.lstat(path));
  if (stat instanceof SystemError) return stat;
  return stat.type === "directory" ? undefined : new SystemError("ENOTDIR");
}

export function destinationOf(source: string, { target, isDirectory }: Targets): string {
  if (!isDirectory) return target;
  const { name } = splitPath(source);
  return joinPath(target.replace(/(?<=[^/])\/+$/, ""), name === ".." || name === "" ? "." : name);
}
