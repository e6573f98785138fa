import { attempt, type DirectoryOptions, type Task } from "@x/kernel";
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
    const { files, umask } = process;
    // Whatever the umask, the owner can write to the directories on the way and search them.
    const onTheWay = making(reporter, (0o777 & ~umask) | 0o300);
    const atTheEnd = making(reporter, mode);
    function* make(path: string): Task<void> {
      if (!parents) {
        yield* files.makeDirectory(path, mode);
        return yield* atTheEnd.onMade!(path);
      }
      yield* files.makeParents(path, onTheWay);
      yield* files.makeDirectories(path, atTheEnd);
    }
    for (const path of operands) {
      const error = yield* attempt(make(path));
      if (error) yield* reporter.fail(`cannot create directory ${quote(error.path ?? path)}`, error);
    }
    return reporter.status;
  },
});

/** The umask does not apply to `mode`. */
function making(reporter: Reporter, mode: number | undefined): DirectoryOptions {
  const { files, name, umask } = reporter.process;
  function* onMade(path: string): Task<void> {
    yield* reporter.tell(`${name}: created directory ${quoteName(path)}`);
    if (mode === undefined || (mode & umask) === 0) return;
    yield* reporter.try(files.setAttributes(path, { mode }), `cannot change permissions of ${quote(path)}`);
  }
  return { mode, onMade };
}
