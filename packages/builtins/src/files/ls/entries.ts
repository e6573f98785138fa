import { attempt, type FileType, type Process, type Stat, SystemError, type Task } from "@x/kernel";
import type { Settings } from "./settings.ts";

/** A file to be listed, with as much as the options need to know of it. */
export interface Entry {
  /** As it is shown. */
  readonly name: string;
  readonly path: string;
  readonly type: FileType;
  /** Absent if it was not needed, or could not be had. */
  readonly stat?: Stat;
  /** A link's text, and what it leads to. */
  readonly target?: string;
  readonly targetStat?: Stat;
  /** With links resolved, for `--hyperlink`. */
  readonly realPath?: string;
}

/** Whether a name and a type, which a directory gives for nothing, are too little for these settings. */
export function needsStat(settings: Settings, type: FileType): boolean {
  const { format, sort, blocks, color, indicator, follow, options } = settings;
  if (format === "long" || sort === "time" || sort === "size" || blocks || color) return true;
  if (options.inode || options.hyperlink) return true;
  if (type === "file") return indicator === "classify";
  const typeMatters = options.recursive || indicator !== "none";
  if (type === "directory") return options.recursive && follow === "always";
  return type === "symlink" && (options.directoriesFirst || (follow === "always" && typeMatters));
}

export function* examine(
  process: Process,
  settings: Settings,
  name: string,
  path: string,
  isOperand: boolean,
): Task<Entry> {
  const { files } = process;
  const stat = yield* statFor(process, settings, path, isOperand);
  const realPath = settings.options.hyperlink ? yield* attempt(files.realPath(path)) : undefined;
  const entry = { name, path, type: stat.type, stat, realPath: realPath instanceof SystemError ? path : realPath };
  if (stat.type !== "symlink") return entry;
  return { ...entry, target: yield* files.readLink(path), targetStat: yield* files.probe(path) };
}

function* statFor({ files }: Process, { follow }: Settings, path: string, isOperand: boolean): Task<Stat> {
  if (follow === "always" || (follow === "operands" && isOperand)) return yield* files.stat(path);
  const stat = yield* files.lstat(path);
  if (stat.type !== "symlink" || follow !== "directories" || !isOperand) return stat;
  const target = yield* files.probe(path);
  return target?.type === "directory" ? target : stat;
}
