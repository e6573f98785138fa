import { attempt, SystemError, type Task } from "@x/kernel";
import {
  applyMode,
  defineUtility,
  Failure,
  flag,
  parseMode,
  quote,
  quoteName,
  requireOperands,
  text,
  unsupported,
} from "@x/utility";
import { ancestorsOf } from "./names.ts";
import { Reporter } from "./reporter.ts";

export const mkdir = defineUtility({
  name: "mkdir",
  summary: "make directories",
  usage: "[OPTION]... DIRECTORY...",
  options: {
    mode: text("-m, --mode=MODE", "set the mode, as chmod does, instead of a=rwx less the umask"),
    parents: flag("-p, --parents", "make missing parents too, and accept a directory that exists"),
    verbose: flag("-v, --verbose", "name each directory that is made"),
    context: unsupported("-Z, --context[=CTX]", "there are no security contexts"),
  },
  *run(process, { mode: modeText, parents, verbose }, operands) {
    requireOperands(operands, 1);
    const changes = modeText === undefined ? undefined : parseMode(modeText);
    if (modeText !== undefined && !changes) throw new Failure(`invalid mode ${quote(modeText)}`);
    const mode = changes && applyMode(changes, 0o777, { directory: true, umask: process.umask });
    const reporter = new Reporter(process, verbose);
    for (const path of operands) {
      if (parents && ((yield* isDirectory(reporter, path)) || !(yield* makeParents(reporter, path)))) continue;
      if (!parents || !(yield* isDirectory(reporter, path))) yield* makeDirectory(reporter, path, mode);
    }
    return reporter.status;
  },
});

function* isDirectory({ process }: Reporter, path: string): Task<boolean> {
  return (yield* process.files.probe(path))?.type === "directory";
}

/** Makes the directories that lead to `path`. Whatever the umask, their owner can write to them and search them. */
function* makeParents(reporter: Reporter, path: string): Task<boolean> {
  const { files, umask } = reporter.process;
  const mode = umask & 0o300 ? (0o777 & ~umask) | 0o300 : undefined;
  for (const ancestor of ancestorsOf(path)) {
    const stat = yield* attempt(files.stat(`${ancestor}/.`));
    if (!(stat instanceof SystemError)) continue;
    if (stat.code !== "ENOENT") return yield* reporter.fail(`cannot create directory ${quote(ancestor)}`, stat);
    if (!(yield* makeDirectory(reporter, ancestor, mode))) return false;
  }
  return true;
}

/** The umask does not apply to `mode`. */
function* makeDirectory(reporter: Reporter, path: string, mode: number | undefined): Task<boolean> {
  const { files, name, umask } = reporter.process;
  if (!(yield* reporter.try(files.makeDirectory(path, mode), `cannot create directory ${quote(path)}`))) return false;
  yield* reporter.tell(`${name}: created directory ${quoteName(path)}`);
  if (mode === undefined || (mode & umask) === 0) return true;
  return yield* reporter.try(files.setAttributes(path, { mode }), `cannot change permissions of ${quote(path)}`);
}
