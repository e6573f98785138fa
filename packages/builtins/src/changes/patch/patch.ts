import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import {
  counted,
  defineUtility,
  quoteNameIfNeeded,
  readText,
  splitIntoLines,
  tryInput,
  UsageFailure,
} from "@x/utility";
import { patchOptions } from "./options.ts";
import { Patcher } from "./patcher.ts";
import { fatal, PatchLines } from "./read-hunks.ts";
import { readFilePatch } from "./read-patch.ts";

export const patch = defineUtility({
  name: "patch",
  summary: "apply a diff to the files that it names",
  usage: "[OPTION]... [ORIGFILE [PATCHFILE]]",
  version: "(nacre, compatible with GNU patch) 2.7.6",
  failureStatus: 2,
  options: patchOptions,
  *run(process, options, [named, patchFile = options.input ?? "-", extra]) {
    if (extra !== undefined) throw new UsageFailure(`${extra}: extra operand`);
    const { directory = "." } = options;
    const error = yield* attempt(process.files.changeDirectory(directory));
    if (error instanceof SystemError)
      throw fatal(`Can't change to directory ${quoteNameIfNeeded(directory)} : ${error.message}`);

    const source = new PatchLines(yield* splitIntoLines(yield* readPatchText(process, patchFile), process.budget));
    const patcher = new Patcher(process, options, named);
    let status: number | undefined;
    for (let part = readFilePatch(source, options); part; part = readFilePatch(source, options)) {
      const indent = source.indent.replaceAll("\t", " ".repeat(8)).length;
      if (indent > 0 && part.hunks.length > 0 && !options.silent) {
        yield* patcher.say(`(Patch is indented ${counted(indent, "space")}.)\n`);
      }
      if (source.stripsReturns && !options.silent) {
        yield* patcher.say("(Stripping trailing CRs from patch; use --binary to disable.)\n");
      }
      const applied = yield* attempt(patcher.apply(part));
      if (applied instanceof SystemError) {
        const name = named ?? part.versions[1].name ?? part.versions[0].name ?? "";
        throw fatal(`Can't patch file ${quoteNameIfNeeded(name)} : ${applied.message}`);
      }
      if (part.malformation) throw part.malformation;
      status = applied ? (status ?? 0) : 1;
    }
    yield* patcher.finish();
    if (status === undefined && source.lines.length > 0) throw fatal("Only garbage was found in the patch input.");
    return status ?? 0;
  },
});

function* readPatchText(process: Process, name: string): Task<string> {
  const input = yield* tryInput(process, name);
  if (input instanceof SystemError) throw fatal(`Can't open patch file ${quoteNameIfNeeded(name)} : ${input.message}`);
  const text = yield* readText(process, input);
  process.hold(8 * text.length);
  return text;
}
