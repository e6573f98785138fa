import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  isCLocale,
  list,
  readText,
  tryInput,
  UsageFailure,
  type Utility,
  unsupported,
} from "@x/utility";
import { execute } from "./execute.ts";
import { gawkVersion } from "./runtime/variables.ts";
import { Source, type SourcePart } from "./syntax/source.ts";

const options = {
  file: list("-f, --file=FILE", "read the program from FILE"),
  source: list("-e, --source=TEXT", "add TEXT to the program"),
  separator: list("-F, --field-separator=FS", "separate fields by FS"),
  assign: list("-v, --assign=NAME=VALUE", "set a variable before the program starts"),
  include: list("-i, --include=FILE", "load a library of functions; `inplace' edits each input file in place"),
  csv: flag("-k, --csv", "read the input as CSV"),
  bytes: flag("-b, --characters-as-bytes", "count bytes instead of characters"),
  intervals: flag("-r, --re-interval", "allow {n,m} in regular expressions, as is the default"),
  traditional: unsupported("-c, --traditional"),
  posix: unsupported("-P, --posix"),
  bignum: unsupported("-M, --bignum"),
  nonDecimal: unsupported("-n, --non-decimal-data"),
  sandbox: unsupported("-S, --sandbox"),
  load: unsupported("-l, --load=LIBRARY"),
  lint: unsupported("--lint[=VALUE]"),
};

function* readProgram(process: Process, name: string): Task<SourcePart> {
  let input = yield* tryInput(process, name);
  if (input instanceof SystemError && input.code === "ENOENT") input = yield* tryInput(process, `${name}.awk`);
  const text = input instanceof SystemError ? input : yield* attempt(readText(process, input));
  if (text instanceof SystemError)
    throw new Failure(`fatal: cannot open source file \`${name}' for reading: ${text.message}`);
  if (!(input instanceof SystemError)) yield* input.close();
  return { name, text };
}

function defineAwk(name: string): Utility {
  return defineUtility({
    name,
    summary: "scan text for patterns and process it",
    usage: ["[OPTION]... 'PROGRAM' [FILE]...", "[OPTION]... -f PROGRAM-FILE [FILE]..."],
    version: `(nacre, compatible with GNU Awk) ${gawkVersion}`,
    failureStatus: 2,
    usageStatus: 1,
    stopAtOperand: true,
    options,
    *run(process, { file, source, csv, bytes }, operands, given) {
      const parts: SourcePart[] = [];
      const assignments: string[] = [];
      let inPlace = false;
      for (const { key, argument = "" } of given) {
        if (key === "include" && /^inplace(\.awk)?$/.test(argument)) inPlace = true;
        else if (key === "file" || key === "include") parts.push(yield* readProgram(process, argument));
        else if (key === "source") parts.push({ name: "cmd. line", text: argument });
        else if (key === "separator" || key === "assign")
          assignments.push(key === "assign" ? argument : `FS=${argument}`);
      }
      if (file.length + source.length === 0) {
        if (operands.length === 0) throw new UsageFailure("no program given");
        parts.push({ name: "cmd. line", text: operands.shift()! });
      }
      const bytewise = bytes || isCLocale(process.env);
      yield* process.files.expect(operands);
      return yield* execute(process, { source: new Source(parts), assignments, operands, csv, bytewise, inPlace });
    },
  });
}

export const awk = defineAwk("awk");
export const gawk = defineAwk("gawk");
