import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import { defineUtility, openInput, UsageFailure, warn } from "@x/utility";
import { grep } from "../../search/grep/grep.ts";
import { grepOptions } from "../../search/grep/options.ts";
import { gatherPatterns } from "../../search/grep/patterns.ts";
import { gzipCodec } from "../codecs/gzip.ts";
import { decompressing } from "./filter.ts";
import { gzipFormat } from "./formats.ts";

export const zgrep = defineUtility({
  name: "zgrep",
  summary: "search files that may be compressed with gzip",
  usage: "[OPTION]... [-e] PATTERN [FILE]...",
  version: "(nacre, compatible with gzip) 1.12",
  failureStatus: 2,
  options: grepOptions,
  *run(process, { patterns, patternFiles }, operands, given) {
    const refused = given.find(({ name }) =>
      /^-[rRdzZ]$|^--(.*recursive|directories|include|exclude.*|null.*)$/.test(name),
    );
    if (refused) throw new UsageFailure(`${refused.name}: option not supported`);
    if (patterns.length + patternFiles.length + operands.length === 0) throw new UsageFailure("missing pattern");
    const args = given.flatMap(({ key, name, argument }) => {
      if (key === "patterns" || key === "patternFiles") return [];
      if (argument === undefined) return [name];
      return name.startsWith("--") ? [`${name}=${argument}`] : [name === "-NUM" ? "-C" : name, argument];
    });
    // A file of patterns may be a pipe, which can be read only once.
    const sources = [...(yield* gatherPatterns(process, given, operands)).keys()];
    args.push(...(sources.length > 0 ? ["-e", sources.join("\n")] : ["-f", "/dev/null"]));
    if (operands.length > 1) args.unshift("-H");
    const statuses: number[] = [];
    for (const name of operands.length > 0 ? operands : ["-"]) {
      const status = yield* attempt(searchFile(process, name, args));
      if (status instanceof SystemError) yield* warn(process, `${name}: ${status.message}`);
      statuses.push(status instanceof SystemError ? 2 : status);
    }
    return statuses.find((status) => status > 1) ?? Number(!statuses.includes(0));
  },
});

function* searchFile(process: Process, name: string, args: readonly string[]): Task<number> {
  const input = yield* openInput(process, name);
  const start = yield* input.read();
  if (start) input.unread(start);
  const filter =
    start && gzipCodec.recognizes(start) ? yield* decompressing(process, gzipFormat, input.stream) : undefined;
  const argv = ["grep", ...(name === "-" ? [] : [`--label=${name}`]), ...args];
  const searcher = process.fork(grep.run, { argv, descriptors: new Map([[0, filter?.stream ?? input.stream]]) });
  if (filter) yield* filter.stream.close();
  yield* input.close();
  const status = yield* process.wait(searcher);
  return filter && (yield* process.wait(filter.child)) === 1 ? 2 : status;
}
