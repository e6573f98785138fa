import { attempt, noBytes, type Process, type Stream, SystemError, type Task, type Writer } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { defineUtility, Failure, type GivenOption, openInput, orFail, readLines, UsageFailure } from "@x/utility";
import { Corrupt } from "../codecs/codec.ts";
import { type Directory, readDirectory } from "./directory.ts";
import { zipOptions } from "./options.ts";
import { Zipper } from "./zipper.ts";

export const zip = defineUtility({
  name: "zip",
  summary: "make and change zip archives",
  usage: "[OPTION]... ARCHIVE [FILE]... [-x PATTERN...] [-i PATTERN...]",
  notes: "A pattern of the form @FILE stands for the lines of FILE.",
  version: "(nacre, compatible with Info-ZIP) 3.0",
  usageStatus: 16,
  failureStatus: 15,
  options: zipOptions,
  *run(process, options, operands, given) {
    const { names, ...patterns } = sortOperands(operands, given);
    const excludes = yield* expandPatterns(process, patterns.excludes);
    const includes = yield* expandPatterns(process, patterns.includes);
    const typed = names.shift();
    if (typed === undefined) throw new UsageFailure("missing archive name");
    const path = typed === "-" || /\.[^/]*$/.test(typed) ? typed : `${typed}.zip`;
    const listed = options.namesFromStdin ? yield* readLines(process, process.stdin) : [];
    const matches = (globs: readonly string[], name: string): boolean =>
      globs.some((pattern) => compileGlob(pattern.replace(/^(\.\/)+/, "")).matches(name, process.budget));
    const isWanted = (name: string): boolean =>
      !matches(excludes, name) && (patterns.includes.length === 0 || matches(includes, name));
    const log = path === "-" ? process.stderr : process.stdout;
    try {
      const { archive, directory } = yield* openExisting(process, path);
      const zipper = new Zipper(process, options, log, directory, archive);
      if (!(yield* zipper.plan([...names, ...listed], isWanted))) {
        if (options.operation !== "update" && options.operation !== "freshen")
          yield* log.write(`\nzip error: Nothing to do! (${path})\n`);
        return 12;
      }
      const mode = archive ? (yield* archive.stat()).mode : 0o666 & ~process.umask;
      const fill = (writer: Writer): Task<void> => zipper.write(writer);
      yield* orFail(
        `Could not create output file (${path})`,
        path === "-" ? fill(process.stdout) : process.files.replace(path, mode, fill),
      );
      return yield* zipper.finish();
    } catch (error) {
      if (!(error instanceof Corrupt)) throw error;
      const problem =
        error.problem === "unsupported"
          ? "Encrypted entries, and writing Zip64, are not supported"
          : "Zip file structure invalid";
      throw new Failure(`${problem} (${path})`, 3);
    }
  },
});

/** The patterns of `-x` and `-i` run up to the next option or a lone `@`, unless one is attached to the option. */
function sortOperands(
  operands: readonly string[],
  given: readonly GivenOption[],
): Record<"names" | "excludes" | "includes", string[]> {
  const lists = { names: [] as string[], excludes: [] as string[], includes: [] as string[] };
  lists.names = operands.slice(0, given[0]?.position);
  for (const [index, { key, name, argument, position }] of given.entries()) {
    let following = operands.slice(position, given[index + 1]?.position);
    if (key === "excludes" || key === "includes") {
      if (argument === undefined && following.length === 0)
        throw new UsageFailure(`option '${name}' requires a pattern`);
      const end = [...following, "@"].indexOf("@");
      lists[key] = lists[key].concat(argument?.replace(/^=/, "") ?? following.slice(0, end));
      if (argument === undefined) following = following.slice(end + 1);
    }
    lists.names = lists.names.concat(following);
  }
  return lists;
}

function* expandPatterns(process: Process, patterns: readonly string[]): Task<string[]> {
  let expanded = patterns.filter((pattern) => !pattern.startsWith("@"));
  for (const pattern of patterns.filter((each) => each.startsWith("@"))) {
    const lines = yield* attempt(readPatternFile(process, pattern.slice(1)));
    if (lines instanceof SystemError) throw new Failure(`pattern file '${pattern}': ${lines.message}`, 18);
    expanded = expanded.concat(lines);
  }
  return expanded;
}

function* readPatternFile(process: Process, name: string): Task<string[]> {
  const input = yield* openInput(process, name);
  const lines = yield* readLines(process, input);
  yield* input.close();
  return lines.map((line) => line.replace(/\r$/, ""));
}

function* openExisting(process: Process, path: string): Task<{ archive?: Stream; directory: Directory }> {
  if (path === "-" || !(yield* process.files.probe(path))) return { directory: { entries: [], comment: noBytes } };
  const archive = yield* process.files.open(path);
  const directory = yield* readDirectory(process, archive);
  if (directory.entries.some(({ flags }) => flags & 1)) throw new Corrupt("unsupported");
  return { archive, directory };
}
