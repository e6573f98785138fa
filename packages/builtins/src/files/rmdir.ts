import { ancestorsOf, attempt, type Process, SystemError, stripTrailingSlashes, type Task } from "@x/kernel";
import { defineUtility, flag, quoteName, requireOperands } from "@x/utility";
import { Reporter } from "./reporter.ts";

export const rmdir = defineUtility({
  name: "rmdir",
  summary: "remove empty directories",
  usage: "[OPTION]... DIRECTORY...",
  options: {
    lenient: flag("--ignore-fail-on-non-empty", "pass over a directory that is not empty"),
    parents: flag("-p, --parents", "remove each parent that the path names too"),
    verbose: flag("-v, --verbose", "name each directory"),
  },
  *run(process, { lenient, parents, verbose }, operands) {
    requireOperands(operands, 1);
    const reporter = new Reporter(process, verbose);
    for (const operand of operands) {
      for (const path of [operand, ...(parents ? ancestorsOf(operand).reverse() : [])]) {
        yield* reporter.tell(`${process.name}: removing directory, ${quoteName(path)}`);
        const error = yield* attempt(process.files.removeDirectory(path));
        if (!(error instanceof SystemError)) continue;
        if (lenient && (yield* failedForContents(process, path, error))) break;
        const kind = path === operand || error.code === "ENOTDIR" ? "" : "directory ";
        const cause = (yield* isLinkWithSlash(process, path)) ? "Symbolic link not followed" : error.message;
        yield* reporter.fail(`failed to remove ${kind}${quoteName(path)}: ${cause}`);
        break;
      }
    }
    return reporter.status;
  },
});

function* failedForContents({ files }: Process, path: string, { code }: SystemError): Task<boolean> {
  if (!["EACCES", "EPERM", "EROFS", "EBUSY"].includes(code)) return code === "ENOTEMPTY";
  const entries = yield* attempt(files.list(path));
  return !(entries instanceof SystemError) && entries.length > 0;
}

function* isLinkWithSlash({ files }: Process, path: string): Task<boolean> {
  if (!path.endsWith("/") || (yield* files.probe(stripTrailingSlashes(path), false))?.type !== "symlink") return false;
  return ((yield* files.probe(stripTrailingSlashes(path)))?.type ?? "directory") === "directory";
}
