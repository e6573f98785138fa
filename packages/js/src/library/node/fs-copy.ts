import { dirname, join, resolve } from "node:path";
import { refuseOptions, withCode } from "../host.ts";
import * as fs from "./fs-sync.ts";
import { nameOf, type Path } from "./paths.ts";

interface CopySettings {
  readonly recursive?: boolean;
  readonly force?: boolean;
  readonly verbatimSymlinks?: boolean;
  readonly filter?: (from: string, to: string) => unknown;
}

/** It yields each answer of the filter and is given it back, so that the caller may await it. */
type Copying = Generator<unknown, void, unknown>;

export function cpSync(from: Path, to: Path, settings: CopySettings = {}): void {
  const copying = copy(from, to, settings);
  for (let step = copying.next(); !step.done; step = copying.next(step.value))
    if (step.value instanceof Promise)
      throw withCode(new TypeError("The filter of cpSync may not return a promise"), "ERR_INVALID_RETURN_VALUE");
}

export async function cp(from: Path, to: Path, settings: CopySettings = {}): Promise<void> {
  const copying = copy(from, to, settings);
  for (let step = copying.next(); !step.done; ) step = copying.next(await step.value);
}

function copy(from: Path, to: Path, settings: CopySettings): Copying {
  refuseOptions("cp", settings, ["dereference", "preserveTimestamps", "errorOnExist"]);
  const [source, target] = [nameOf(from), nameOf(to)];
  if (`${resolve(target)}/`.startsWith(`${resolve(source)}/`))
    throw withCode(new Error(`Cannot copy ${source} to itself or into itself, ${target}`), "ERR_FS_CP_EINVAL");
  return copyEntry(source, target, settings);
}

function* copyEntry(source: string, target: string, settings: CopySettings): Copying {
  if (settings.filter && !(yield settings.filter(source, target))) return;
  const stats = fs.lstatSync(source)!;
  fs.mkdirSync(dirname(target), { recursive: true });
  const existing = fs.lstatSync(target, { throwIfNoEntry: false });
  if (stats.isDirectory()) {
    if (!settings.recursive)
      throw withCode(new Error(`Recursive option is required to copy ${source}`), "ERR_FS_EISDIR");
    const children = fs.readdirSync(source) as string[];
    fs.mkdirSync(target, { recursive: true });
    for (const child of children) yield* copyEntry(join(source, child), join(target, child), settings);
    if (!existing) fs.chmodSync(target, stats.mode & 0o777);
  } else if (stats.isSymbolicLink()) {
    const text = fs.readlinkSync(source);
    if (existing?.isSymbolicLink()) fs.unlinkSync(target);
    fs.symlinkSync(settings.verbatimSymlinks ? text : resolve(dirname(source), text), target);
  } else if (!existing || settings.force !== false) {
    // A link in the way is replaced, and not written through.
    if (existing?.isSymbolicLink()) fs.unlinkSync(target);
    fs.copyFileSync(source, target);
  }
}
