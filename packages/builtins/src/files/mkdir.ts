import { attempt, type Task } from "@x/kernel";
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
      const error = yield* attempt(makeDirectory(reporter, path, mode, parents));
      if (error) yield* reporter.fail(`cannot create directory ${quote(error.path ?? path)}`, error);
    }
    return reporter.status;
  },
});

function* makeDirectory(reporter: Reporter, path: string, mode: number | undefined, parents: boolean): Task<void> {
  const { files, umask } = reporter.process;
  if (!parents) {
    yield* files.makeDirectory(path, mode);
    return yield* finish(reporter, path, mode);
  }
  if ((yield* files.typeOf(path)) === "directory") return;
  // Whatever the umask, the owner can write to the directories on the way and search them.
  const parentMode = (0o777 & ~umask) | 0o300;
  yield* files.makeParents(path, { mode: parentMode, onMade: (made) => finish(reporter, made, parentMode) });
  yield* files.makeDirectories(path, { mode, onMade: (made) => finish(reporter, made, mode) });
}

/** The umask does not apply to `mode`. */
function* finish(reporter: Reporter, path: string, mode: number | undefined): Task<void> {
  const { files, name, umask } = reporter.process;
  yield* reporter.tell(`${name}: created directory ${quoteName(path)}`);
  if (mode === undefined || (mode & umask) === 0) return;
  yield* reporter.try(files.setAttributes(path, { mode }), `cannot change permissions of ${quote(path)}`);
}
