import { attempt, SystemError } from "@x/kernel";
import { defineUtility, flag, lastOf, quoteNameIfNeeded, requireOperands, warn } from "@x/utility";
import { canonicalPath } from "./canonical.ts";

export const readlink = defineUtility({
  name: "readlink",
  summary: "print where symbolic links lead",
  usage: "[OPTION]... FILE...",
  options: {
    existence: lastOf({
      parents: flag("-f, --canonicalize", "follow every link; all but the last name must exist"),
      all: flag("-e, --canonicalize-existing", "follow every link; all names must exist"),
      none: flag("-m, --canonicalize-missing", "follow every link; no name need exist"),
    }),
    noNewline: flag("-n, --no-newline", "leave out the final delimiter"),
    messages: lastOf({
      quiet: flag("-q, -s, --quiet, --silent", "leave out error messages (default)"),
      verbose: flag("-v, --verbose", "report errors"),
    }),
    zero: flag("-z, --zero", "end each line with NUL, not a newline"),
  },
  *run(process, { existence, noNewline, messages, zero }, operands) {
    requireOperands(operands, 1);
    if (noNewline && operands.length > 1) yield* warn(process, "ignoring --no-newline with multiple arguments");
    const delimiter = zero ? "\0" : "\n";
    const ending = noNewline && operands.length === 1 ? "" : delimiter;
    let status = 0;
    for (const path of operands) {
      const target = yield* attempt(existence ? canonicalPath(process, path, existence) : process.files.readLink(path));
      if (target instanceof SystemError) {
        status = 1;
        if (messages === "verbose") yield* warn(process, `${quoteNameIfNeeded(path)}: ${target.message}`);
      } else yield* process.stdout.write(target + ending);
    }
    return status;
  },
});
