import { defineUtility, Failure, flag, quoteName } from "@x/utility";
import { Reporter } from "./reporter.ts";

export const sync = defineUtility({
  name: "sync",
  summary: "wait until writes have reached the filesystem",
  usage: "[OPTION] [FILE]...",
  notes: "Every write has reached the filesystem when it returns, so this only checks that each FILE exists.",
  options: {
    data: flag("-d, --data", "only the files' data"),
    fileSystem: flag("-f, --file-system", "the filesystems that hold the files"),
  },
  *run(process, { data, fileSystem }, operands) {
    if (data && fileSystem) throw new Failure("cannot specify both --data and --file-system");
    if (data && operands.length === 0) throw new Failure("--data needs at least one argument");
    const reporter = new Reporter(process);
    for (const path of operands) yield* reporter.try(process.files.stat(path), `error opening ${quoteName(path)}`);
    return reporter.status;
  },
});
