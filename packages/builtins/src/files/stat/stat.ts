import { attempt, type Process, type Stat, SystemError, type Task } from "@x/kernel";
import { choice, defineUtility, flag, type OptionValues, quoteName, requireOperands, text } from "@x/utility";
import { quoteInStyle, quotingStyles } from "../ls/quoting.ts";
import { Reporter } from "../reporter.ts";
import { type Fields, fileFields, fileSystemFields } from "./fields.ts";
import { printFields } from "./format.ts";

const options = {
  follow: flag("-L, --dereference", "follow symbolic links"),
  fileSystem: flag("-f, --file-system", "describe the filesystem instead of the file"),
  cached: choice("--cached=MODE", "no effect, since no attributes are cached", ["default", "never", "always"]),
  format: text("-c, --format=FORMAT", "print FORMAT and a newline for each file", { group: "format" }),
  printf: text("--printf=FORMAT", "like --format, with backslash escapes and no newline", { group: "format" }),
  terse: flag("-t, --terse", "print everything on one line"),
};

type Options = OptionValues<typeof options>;

export const stat = defineUtility({
  name: "stat",
  summary: "describe files",
  usage: "[OPTION]... FILE...",
  notes:
    "FORMAT has %n name, %N quoted name and link, %s size, %F type, %a and %A mode, %u and %U owner, %g and %G group,\n" +
    "%h links, %i inode, %b blocks, %x %y %z times of access, modification and change, and %X %Y %Z the same in seconds.",
  options,
  *run(process, values, operands) {
    requireOperands(operands, 1);
    const reporter = new Reporter(process);
    for (const path of operands)
      yield* values.fileSystem ? describeFileSystem(reporter, path, values) : describeFile(reporter, path, values);
    return reporter.status;
  },
});

function* print(process: Process, values: Options, fields: Fields, usual: string): Task<void> {
  const { format, printf } = values;
  yield* printFields(process, format ?? printf ?? usual, fields, printf !== undefined);
  if (format !== undefined) yield* process.stdout.write("\n");
}

function* describeFile(reporter: Reporter, path: string, values: Options): Task<unknown> {
  const { process } = reporter;
  const found = yield* attempt(examine(process, path, values.follow));
  if (found instanceof SystemError) return yield* reporter.fail(`cannot statx ${quoteName(path)}`, found);
  const wanted = quotingStyles.find((style) => style === process.env.get("QUOTING_STYLE"));
  const style = (values.format ?? values.printf)?.includes("%N") ? (wanted ?? "shell-escape-always") : "literal";
  const names = found.type === "symlink" ? [path, yield* process.files.readLink(path)] : [path];
  const fields = fileFields(process, path, found, names.map((name) => quoteInStyle(name, style)).join(" -> "));
  yield* print(process, values, fields, defaultFormat(found, values.terse));
}

function* examine(process: Process, path: string, follow: boolean): Task<Stat> {
  if (path === "-") return yield* process.stdin.stat();
  return yield* follow ? process.files.stat(path) : process.files.lstat(path);
}

function defaultFormat({ type }: Stat, terse: boolean): string {
  if (terse) return "%n %s %b %f %u %g %D %i %h %t %T %X %Y %Z %W %o\n";
  return (
    "  File: %N\n  Size: %-10s\tBlocks: %-10b IO Block: %-6o %F\n" +
    `Device: %Hd,%Ld\tInode: %-11i Links: ${type === "device" ? "%-5h Device type: %Hr,%Lr" : "%h"}\n` +
    "Access: (%04a/%10.10A)  Uid: (%5u/%8U)   Gid: (%5g/%8G)\nAccess: %x\nModify: %y\nChange: %z\n Birth: %w\n"
  );
}

const fileSystemFormat =
  '  File: "%n"\n    ID: %-8i Namelen: %-7l Type: %T\nBlock size: %-10s Fundamental block size: %S\n' +
  "Blocks: Total: %-10b Free: %-10f Available: %a\nInodes: Total: %-10c Free: %d\n";

function* describeFileSystem(reporter: Reporter, path: string, values: Options): Task<void> {
  const { process } = reporter;
  if (!(yield* reporter.try(process.files.stat(path), `cannot read file system information for ${quoteName(path)}`)))
    return;
  const usual = values.terse ? "%n %i %l %t %s %S %b %f %a %c %d\n" : fileSystemFormat;
  yield* print(process, values, fileSystemFields(process, path), usual);
}
