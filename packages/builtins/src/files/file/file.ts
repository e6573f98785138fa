import { attempt, type Process, type Stat, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  displayWidth,
  flag,
  lastOf,
  list,
  type OptionValues,
  openInput,
  readLines,
  text,
  UsageFailure,
  unsupported,
} from "@x/utility";
import { ByteBuilder } from "../../text/byte-builder.ts";
import { deviceNumbers } from "../describe.ts";
import { binaryFormat, type Kind } from "./formats.ts";
import { textKind } from "./text.ts";

const headSize = 2 ** 20;

const options = {
  brief: flag("-b, --brief", "leave out the names"),
  strict: flag("-E", "fail if a file cannot be read"),
  nameLists: list("-f, --files-from=FILE", "take names from the lines of FILE"),
  separator: text("-F, --separator=STRING", "put STRING after each name instead of a colon", { default: ":" }),
  mime: flag("-i, --mime", "print the MIME type and the encoding"),
  mimeType: flag("--mime-type", "print the MIME type"),
  mimeEncoding: flag("--mime-encoding", "print the encoding"),
  links: lastOf({
    followed: flag("-L, --dereference", "follow links"),
    kept: flag("-h, --no-dereference", "describe links themselves (default)"),
  }),
  noPad: flag("-N, --no-pad", "do not align the descriptions"),
  zero: flag("-0, --print0", "put NUL after each name"),
  uncompress: unsupported("-z, --uncompress", "decompress into `file -`"),
  magic: unsupported("-m, --magic-file=LIST"),
  keepGoing: unsupported("-k, --keep-going"),
};

type Options = OptionValues<typeof options>;

export const file = defineUtility({
  name: "file",
  summary: "tell what kind of data files hold",
  usage: "[OPTION]... FILE...",
  notes: "It knows text encodings, and common scripts, images and archives. Anything else is text or data.",
  version: "(nacre, compatible with file) 5.44",
  options,
  *run(process, values, operands) {
    if (operands.length + values.nameLists.length === 0) throw new UsageFailure("missing file operand");
    const listed: string[][] = [];
    for (const path of values.nameLists) listed.push(yield* readLines(process, yield* openInput(process, path)));
    const paths = [...listed.flat(), ...operands];
    const width = values.noPad ? 0 : paths.reduce((widest, path) => Math.max(widest, displayWidth(path)), 0);
    let status = 0;
    for (const path of paths) {
      const kind = yield* attempt(identify(process, path, values.links === "followed"));
      if (kind instanceof SystemError && values.strict) status = 1;
      const failure = values.strict ? "ERROR: cannot stat" : "cannot open";
      const answer = kind instanceof SystemError ? `${failure} \`${path}' (${kind.message})` : show(kind, values);
      const padding = " ".repeat(Math.max(0, width - displayWidth(path)) + 1);
      const label = `${path === "-" ? "/dev/stdin" : path}${values.zero ? "\0" : ""}${values.separator}${padding}`;
      yield* process.stdout.write(`${values.brief ? "" : label}${answer}\n`);
    }
    return status;
  },
});

function show({ description, mime, encoding = "binary" }: Kind, options: Options): string {
  if (options.mime || (options.mimeType && options.mimeEncoding)) return `${mime}; charset=${encoding}`;
  if (options.mimeEncoding) return encoding;
  return options.mimeType ? mime : description;
}

function* identify(process: Process, path: string, follow: boolean): Task<Kind> {
  const stat = path === "-" ? undefined : yield* follow ? process.files.stat(path) : process.files.lstat(path);
  const special = stat && (yield* specialKind(process, path, stat));
  if (special) return special;
  const input = yield* openInput(process, path);
  const sample = new ByteBuilder();
  let head = "";
  while (sample.length < headSize) {
    const chunk = yield* input.read(4096);
    if (!chunk) break;
    sample.append(chunk);
    head += String.fromCharCode(...chunk);
  }
  yield* input.close();
  process.budget.charge(head.length >> 2);
  if (head.length === 0) return { description: "empty", mime: stat ? "inode/x-empty" : "application/x-empty" };
  const unknown = {
    description: head.length === 1 ? "very short file (no magic)" : "data",
    mime: "application/octet-stream",
  };
  if (head.length === 1) return unknown;
  return binaryFormat(head, head.length < headSize) ?? textKind(sample.take(), head) ?? unknown;
}

function* specialKind({ files }: Process, path: string, stat: Stat): Task<Kind | undefined> {
  switch (stat.type) {
    case "directory":
      return { description: `${stat.mode & 0o1000 ? "sticky, " : ""}directory`, mime: "inode/directory" };
    case "fifo":
      return { description: "fifo (named pipe)", mime: "inode/fifo" };
    case "device":
      return { description: `character special (${deviceNumbers(path, stat).join("/")})`, mime: "inode/chardevice" };
    case "symlink":
      return {
        description: `${(yield* files.probe(path)) ? "" : "broken "}symbolic link to ${yield* files.readLink(path)}`,
        mime: "inode/symlink",
      };
    case "file":
      return undefined;
  }
}
