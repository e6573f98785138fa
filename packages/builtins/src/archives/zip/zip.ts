import { noBytes, type Process, type Stream, type Task, type Writer } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { defineUtility, Failure, type GivenOption, orFail, readLines, UsageFailure } from "@x/utility";
import { Corrupt } from "../codecs/codec.ts";
import { type Directory, readDirectory } from "./directory.ts";
import { zipOptions } from "./options.ts";
import { Zipper } from "./zipper.ts";

export const zip = defineUtility({
  name: "zip",
  summary: "make and change zip archives",
  usage: "[OPTION]... ARCHIVE [FILE]... [-x PATTERN...] [-i PATTERN...]",
  version: "(nacre, compatible with Info-ZIP) 3.0",
  usageStatus: 16,
  failureStatus: 15,
  options: zipOptions,
  *run(process, options, operands, given) {
    const { names, excludes, includes } = sortOperands(operands, given);
    const typed = names.shift();
    if (typed === undefined) throw new UsageFailure("missing archive name");
    const path = typed === "-" || /\.[^/]*$/.test(typed) ? typed : `${typed}.zip`;
    const listed = options.namesFromStdin ? yield* readLines(process, process.stdin) : [];
    const matches = (patterns: readonly string[], name: string): boolean =>
      patterns.some((pattern) => compileGlob(pattern.replace(/^(\.\/)+/, "")).matches(name, process.budget));
    const isWanted = (name: string): boolean =>
      !matches(excludes, name) && (includes.length === 0 || matches(includes, name));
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

/** The patterns of `-x` and `-i` run up to the next option. */
function sortOperands(
  operands: readonly string[],
  given: readonly GivenOption[],
): Record<"names" | "excludes" | "includes", string[]> {
  const lists = { names: [] as string[], excludes: [] as string[], includes: [] as string[] };
  for (const [index, operand] of operands.entries()) {
    const key = given.findLast(({ position }) => position <= index)?.key;
    lists[key === "excludes" || key === "includes" ? key : "names"].push(operand);
  }
  return lists;
}

function* openExisting(process: Process, path: string): Task<{ archive?: Stream; directory: Directory }> {
  if (path === "-" || !(yield* process.files.probe(path))) return { directory: { entries: [], comment: noBytes } };
  const archive = yield* process.files.open(path);
  const directory = yield* readDirectory(process, archive);
  if (directory.entries.some(({ flags }) => flags & 1)) throw new Corrupt("unsupported");
  return { archive, directory };
}
