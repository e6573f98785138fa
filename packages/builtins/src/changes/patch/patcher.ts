import type { Process, Task } from "@x/kernel";
import { counted, quoteNameIfNeeded as show, splitIntoLines } from "@x/utility";
import { Application } from "./application.ts";
import { type Original, PatchedFiles } from "./files.ts";
import { newLines, oldLines } from "./hunk.ts";
import type { PatchOptions } from "./options.ts";
import type { FilePatch, Version } from "./read-patch.ts";
import { formatRejects } from "./rejects.ts";

const isLinkMode = ({ mode = 0 }: Version): boolean => (mode & 0o170000) === 0o120000;

/** One file's part of a patch, on its way to being applied. */
interface Job {
  readonly patch: FilePatch;
  readonly application: Application;
  readonly source: string;
  readonly target: string;
}

function versionsOf({ versions }: FilePatch, reversed: boolean): readonly [Version, Version] {
  return reversed ? [versions[1], versions[0]] : versions;
}

/** Whether the patch has nothing on its old side (0) or its new side (1), as it was written. */
function isEmptySide({ hunks, versions }: FilePatch, side: number): boolean {
  const [hunk] = hunks;
  if (!hunk) return versions[side]!.absent === true;
  return side === 0
    ? hunk.oldStart <= 1 && oldLines(hunk).length === 0
    : hunk.newStart <= 1 && newLines(hunk).length === 0;
}

/** Finds the file that each part of a patch is for, and changes it. */
export class Patcher {
  readonly #process: Process;
  readonly #options: PatchOptions;
  readonly #files: PatchedFiles;
  /** The file that the command line names. */
  readonly #named: string | undefined;
  /** git may swap two files, so the old name of a renamed file goes only at the end, and only if it was not reused. */
  readonly #renamed = new Set<string>();
  /** The files that git's parts have written, with what each held before: git's renames and copies refer to that. */
  readonly #replaced = new Map<string, Original | undefined>();

  constructor(process: Process, options: PatchOptions, named: string | undefined) {
    this.#process = process;
    this.#options = options;
    this.#files = new PatchedFiles(process, options);
    this.#named = named;
  }

  say(text: string): Task<void> {
    return (this.#options.output === "-" ? this.#process.stderr : this.#process.stdout).write(text);
  }

  *finish(): Task<void> {
    for (const name of this.#renamed) if (!this.#replaced.has(name)) yield* this.#files.remove(name);
  }

  /** Returns whether all of it applied. */
  *apply(patch: FilePatch): Task<boolean> {
    const application = new Application(this.#process, this.#options, (text) => this.say(text));
    const [from, to] = versionsOf(patch, application.reversed);
    const names = this.#named === undefined ? yield* this.#safeNames(patch) : [this.#named];
    const moves = patch.move && this.#named === undefined && names.length === 2;
    const source = moves
      ? yield* this.#existing([from.name!, to.name!])
      : (this.#named ?? (yield* this.#choose(patch, names)));
    if (source === undefined) return yield* this.#reportMissing(patch);
    const job = { patch, application, source, target: moves ? to.name! : source };
    if (patch.isBinary) return yield* this.#refuse(job, `File ${show(source)}: git binary diffs are not supported.\n`);
    for (const name of this.#named === undefined ? [source, job.target] : []) {
      if (yield* this.#files.isInside(name)) continue;
      return yield* this.#refuse(job, `Invalid file name ${show(name)} -- skipping patch\n`);
    }
    return yield* this.#patchFile(job);
  }

  *#safeNames({ versions, indexName }: FilePatch): Task<string[]> {
    const stated = versions.flatMap(({ name }) => name ?? []);
    const names = stated.length === 0 && indexName ? [indexName] : stated;
    const isDangerous = (name: string): boolean => name.startsWith("/") || name.split("/").includes("..");
    for (const name of new Set(names.filter(isDangerous))) {
      yield* this.say(`Ignoring potentially dangerous file name ${show(name)}\n`);
    }
    return names.filter((name) => !isDangerous(name));
  }

  *#existing(names: readonly string[]): Task<string | undefined> {
    for (const name of names) if (yield* this.#files.stat(name)) return name;
    return undefined;
  }

  /** The shallowest and shortest name that exists; failing that, one to create. */
  *#choose(patch: FilePatch, names: readonly string[]): Task<string | undefined> {
    const depth = (name: string): number => name.split("/").length;
    const ranked = names.toSorted((one, other) => depth(one) - depth(other) || one.length - other.length);
    const mayBeAbsent =
      isEmptySide(patch, Number(this.#options.reverse)) || patch.versions.some(({ absent }) => absent);
    return (yield* this.#existing(ranked)) ?? (mayBeAbsent ? ranked[0] : undefined);
  }

  *#reportMissing(patch: FilePatch): Task<boolean> {
    const { strip, batch, force, silent } = this.#options;
    const advice = strip === undefined ? "should have used the" : "used the wrong";
    const rule = "--------------------------\n";
    const preamble = patch.preamble.map((line) => `|${line}`).join("");
    if (!silent) yield* this.say(`can't find file to patch at input line ${patch.line}\n`);
    if (!silent && patch.format !== "normal") yield* this.say(`Perhaps you ${advice} -p or --strip option?\n`);
    if (preamble) yield* this.say(`The text leading up to this was:\n${rule}${preamble}${rule}`);
    const questions = `File to patch: \nSkip this patch? [y] \n${silent ? "" : "Skipping patch.\n"}`;
    yield* this.say(batch || force ? "No file to patch.  Skipping patch.\n" : questions);
    return yield* this.#summarize(patch, patch.hunks.length, "ignored");
  }

  *#summarize({ hunks }: FilePatch, count: number, outcome: string): Task<false> {
    if (count > 0) yield* this.say(`${count} out of ${counted(hunks.length, "hunk")} ${outcome}\n`);
    return false;
  }

  *#refuse({ patch }: Job, message: string): Task<false> {
    yield* this.say(message);
    return yield* this.#summarize(patch, patch.hunks.length, "ignored");
  }

  /** Questions a patch that creates a file that is there, or removes one that is not. */
  *#checkExistence({ patch, application, source }: Job, size: number | undefined): Task<void> {
    const [from, to] = versionsOf(patch, application.reversed);
    const empties = isEmptySide(patch, Number(!application.reversed));
    const creates = from.absent && isEmptySide(patch, Number(application.reversed));
    if (size ? !creates : !empties || (size === 0 && to.absent && patch.hunks.length === 0)) return;
    const action = size ? "create" : size === undefined ? "delete" : "empty out";
    const state = size ? "already exists" : size === undefined ? "does not exist" : "is already empty";
    const when = application.reversed ? ", when reversed," : "";
    yield* application.doubt(`The next patch${when} would ${action} the file ${show(source)},\nwhich ${state}!`);
  }

  *#patchFile(job: Job): Task<boolean> {
    const { patch, application, source, target } = job;
    const { output, readOnly, silent, dryRun } = this.#options;
    const stat = yield* this.#files.stat(source);
    const isLink = patch.versions.some(isLinkMode);
    const noun = isLink ? "symbolic link" : "file";
    yield* this.#checkExistence(job, stat?.size);
    if (application.skipped) return yield* this.#refuse(job, "");
    if (stat && stat.type !== (isLink ? "symlink" : "file")) {
      yield* this.say(`File ${show(source)} is not a ${isLink ? noun : "regular file"} -- refusing to patch\n`);
      application.skipped = true;
    } else if (stat && !(stat.mode & 0o200) && output === undefined && readOnly !== "ignore") {
      application.skipped = readOnly === "fail";
      yield* this.say(
        `File ${show(source)} is read-only; ${application.skipped ? "refusing to patch" : "trying to patch anyway"}\n`,
      );
    }

    const origin = this.#describeOrigin(job);
    const announces = !silent && !application.skipped;
    if (announces) yield* this.say(`${dryRun ? "checking" : "patching"} ${noun} ${show(output ?? target)}${origin}\n`);
    const earlier = source === target ? undefined : this.#replaced.get(source);
    const original = earlier ?? (stat && !application.skipped ? yield* this.#files.read(source, stat) : undefined);
    const creates =
      versionsOf(patch, application.reversed)[0].absent && isEmptySide(patch, Number(application.reversed));
    const lines = yield* splitIntoLines(original?.text ?? "", this.#process.budget);
    const text = yield* application.apply(patch.hunks, lines, creates === true);
    if (patch.malformation) throw patch.malformation;
    const isStored = application.skipped || (yield* this.#store(job, original, text, isLink));
    return application.rejects.length > 0 ? yield* this.#reject(job) : isStored && !application.skipped;
  }

  #describeOrigin({ patch, application, source, target }: Job): string {
    if ((this.#options.output ?? target) !== source) return ` (${patch.move ?? "read"} from ${show(source)})`;
    const [{ name = source }] = versionsOf(patch, application.reversed);
    const isDone = patch.move === "renamed" && this.#named === undefined && name !== source;
    return isDone ? ` (already renamed from ${show(name)})` : "";
  }

  /** To be called before the target is written. */
  *#noteReplaced({ patch, source, target }: Job, original: Original | undefined): Task<void> {
    this.#renamed.delete(target);
    if (!patch.isGit) this.#replaced.delete(target);
    else if (source === target) this.#replaced.set(target, original);
    else {
      const stat = yield* this.#files.stat(target);
      const isReadable = stat?.type === "file" || stat?.type === "symlink";
      this.#replaced.set(target, isReadable ? yield* this.#files.read(target, stat) : undefined);
    }
  }

  *#store(job: Job, original: Original | undefined, text: string, isLink: boolean): Task<boolean> {
    const { patch, application, source, target } = job;
    const { output, backup, noBackupIfMismatch, removesEmpty, setsTime, force, dryRun } = this.#options;
    const files = this.#files;
    if (output !== undefined) {
      if (!dryRun) yield* output === "-" ? this.#process.stdout.write(text) : files.append(output, text, true);
      return true;
    }
    const [from, to] = versionsOf(patch, application.reversed);
    const isInexact = application.mismatched || application.rejects.length > 0;
    if (backup || (isInexact && !noBackupIfMismatch)) yield* files.backUp(target, original);
    const deletes = to.absent && isEmptySide(patch, Number(!application.reversed));
    if (text === "" && (deletes || removesEmpty)) {
      if (original) yield* files.remove(source);
      return true;
    }
    if (deletes) yield* this.say(`Not deleting file ${show(target)} as content differs from patch\n`);
    const mode = (to.mode ?? original?.stat.mode ?? 0o666 & ~this.#process.umask) & 0o7777;
    const keepsTime = setsTime && (force || (!isInexact && (!original || from.time === original.stat.mtime)));
    if (setsTime && !keepsTime && to.time !== undefined) {
      yield* this.say(`Not setting time of file ${show(target)} (${isInexact ? "contents" : "time"} mismatch)\n`);
    }
    const isUntouched = text === original?.text && mode === original.stat.mode && source === target;
    yield* this.#noteReplaced(job, original);
    if (!isUntouched) yield* files.write(target, text, mode, isLink, keepsTime ? to.time : undefined);
    if (patch.move === "renamed" && source !== target) this.#renamed.add(source);
    return !deletes;
  }

  *#reject({ patch, application, target }: Job): Task<false> {
    const { rejectFile, rejectFormat = patch.format, output, dryRun } = this.#options;
    const name = rejectFile ?? `${output ?? target}.rej`;
    const saves = name !== "-" && !dryRun;
    const text = formatRejects(
      application.rejects,
      versionsOf(patch, application.reversed),
      rejectFormat === "unified",
    );
    if (saves) yield* this.#files.append(name, text, rejectFile !== undefined);
    const outcome =
      (application.skipped ? "ignored" : "FAILED") + (saves ? ` -- saving rejects to file ${show(name)}` : "");
    return yield* this.#summarize(patch, application.rejects.length, outcome);
  }
}
