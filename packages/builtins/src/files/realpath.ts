import { attempt, isWithin, type Process, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  lastOf,
  type OptionValues,
  quoteNameIfNeeded,
  requireOperands,
  text,
  warn,
} from "@x/utility";
import { canonicalPath } from "./canonical.ts";
import { relativePath } from "./names.ts";

const options = {
  existence: lastOf({
    all: flag("-e, --canonicalize-existing", "all names in the path must exist"),
    none: flag("-m, --canonicalize-missing", "no name in the path need exist"),
  }),
  links: lastOf({
    logical: flag("-L, --logical", "resolve .. before links"),
    physical: flag("-P, --physical", "resolve links as they come (default)"),
    kept: flag("-s, --strip, --no-symlinks", "do not follow links"),
  }),
  quiet: flag("-q, --quiet", "leave out most error messages"),
  relativeTo: text("--relative-to=DIR", "print paths relative to DIR"),
  relativeBase: text("--relative-base=DIR", "print absolute paths for what is not below DIR"),
  zero: flag("-z, --zero", "end each line with NUL, not a newline"),
};

type Options = OptionValues<typeof options>;

export const realpath = defineUtility({
  name: "realpath",
  summary: "print resolved, absolute paths",
  usage: "[OPTION]... FILE...",
  options,
  *run(process, values, operands) {
    requireOperands(operands, 1);
    const start = yield* resolveDirectory(process, values.relativeTo ?? values.relativeBase, values);
    const base = (yield* resolveDirectory(process, values.relativeBase, values)) ?? "/";
    let status = 0;
    for (const operand of operands) {
      const path = yield* attempt(resolve(process, operand, values));
      if (path instanceof SystemError) {
        status = 1;
        if (!values.quiet) yield* warn(process, `${quoteNameIfNeeded(operand)}: ${path.message}`);
        continue;
      }
      const isRelative = start !== undefined && isWithin(start, base) && isWithin(path, base);
      yield* process.stdout.write((isRelative ? relativePath(start, path) : path) + (values.zero ? "\0" : "\n"));
    }
    return status;
  },
});

function* resolve(process: Process, path: string, values: Options): Task<string> {
  const { existence = "parents", links = "physical" } = values;
  const resolved = yield* canonicalPath(process, path, existence, links !== "physical");
  return links === "logical" ? yield* canonicalPath(process, resolved, existence) : resolved;
}

function* resolveDirectory(process: Process, path: string | undefined, values: Options): Task<string | undefined> {
  if (path === undefined) return undefined;
  const resolved = yield* attempt(resolve(process, path && values.existence === "all" ? `${path}/` : path, values));
  if (resolved instanceof SystemError) throw new Failure(`${quoteNameIfNeeded(path)}: ${resolved.message}`);
  return resolved;
}
