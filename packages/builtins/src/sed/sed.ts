import type { Process, Task } from "@x/kernel";
import {
  defineUtility,
  flag,
  type GivenOption,
  isCLocale,
  list,
  openInput,
  orFail,
  parsed,
  readText,
  text,
  UsageFailure,
  unsupported,
} from "@x/utility";
import { Editor } from "./editor.ts";
import { compile } from "./run/compile.ts";
import { Machine } from "./run/machine.ts";
import { Parser } from "./syntax/parser.ts";
import type { Program } from "./syntax/program.ts";

const options = {
  quiet: flag("-n, --quiet, --silent", "print only what the script prints"),
  expression: list("-e, --expression=SCRIPT", "add SCRIPT to the commands"),
  file: list("-f, --file=FILE", "add the script in FILE to the commands"),
  followLinks: flag("--follow-symlinks", "edit in place what a symbolic link leads to, and keep the link"),
  backupSuffix: text("-i[SUFFIX], --in-place[=SUFFIX]", "edit files in place, with a backup if SUFFIX is given"),
  lineLength: parsed(
    "-l, --line-length=N",
    "fold the output of the l command at N",
    (n) => Number.parseInt(n, 10) || 0,
  ),
  posix: flag("--posix", "turn off GNU's extensions"),
  extended: flag("-E, -r, --regexp-extended", "use extended regular expressions"),
  separate: flag("-s, --separate", "treat each file by itself, not all as one stream"),
  sandbox: flag("--sandbox", "reject the e, r and w commands"),
  unbuffered: flag("-u, --unbuffered", "leave unread input for the next command"),
  nullData: flag("-z, --null-data, --zero-terminated", "end lines with NUL"),
  binary: flag("-b, --binary", "ignored: every byte is always kept"),
  debug: unsupported("--debug", "use the l and = commands to see what a script does"),
};

export const sed = defineUtility({
  name: "sed",
  summary: "edit a stream of lines",
  usage: ["[OPTION]... SCRIPT [FILE]...", "[OPTION]... {-e SCRIPT | -f FILE}... [FILE]..."],
  version: "(GNU sed) 4.9 compatible, from nacre",
  options,
  failureStatus: 4,
  usageStatus: 1,
  *run(process, values, operands, given) {
    const { env } = process;
    const bytewise = isCLocale(env);
    const scriptIsOperand = values.expression.length + values.file.length === 0;
    if (scriptIsOperand && operands.length === 0) throw new UsageFailure("no script given");
    const program = yield* parseScripts(process, given, scriptIsOperand ? operands[0] : undefined, bytewise);
    const machine = new Machine(process, {
      delimiter: values.nullData ? "\0" : "\n",
      bytewise,
      quiet: values.quiet || program.quiet,
      lineLength: values.lineLength ?? lineLengthIn(env.get("COLS")),
      posix: values.posix || env.has("POSIXLY_CORRECT"),
      place: program.place,
    });
    const editor = new Editor(machine, yield* compile(program, machine), values);
    try {
      return yield* editor.edit(operands.slice(scriptIsOperand ? 1 : 0));
    } finally {
      yield* machine.flushSideFiles();
    }
  },
});

function lineLengthIn(variable: string | undefined): number {
  const columns = variable === undefined ? 0 : Number.parseInt(variable, 10);
  return columns > 1 ? columns - 1 : 70;
}

type Given = readonly GivenOption<keyof typeof options>[];

/** Reads the scripts of `-e` and `-f`, or else the one that is an operand. */
function* parseScripts(process: Process, given: Given, operand: string | undefined, bytewise: boolean): Task<Program> {
  const parser = new Parser(process.budget);
  const syntax = { extended: false, posix: false, sandbox: false, nullData: false, bytewise };
  let expressions = 0;
  for (let index = 0; index < given.length; index++) {
    const { key, argument: text = "" } = given[index]!;
    if (key === "extended" || key === "posix" || key === "sandbox" || key === "nullData") syntax[key] = true;
    else if (key === "expression") parser.add({ text, origin: ++expressions }, syntax);
    else if (key === "file") parser.add({ text: yield* readScript(process, text), origin: text }, syntax);
  }
  if (operand !== undefined) parser.add({ text: operand, origin: 1 }, syntax);
  return parser.finish();
}

function* readScript(process: Process, name: string): Task<string> {
  const subject = `couldn't open file ${name}`;
  const input = yield* orFail(subject, openInput(process, name));
  const text = yield* orFail(subject, readText(process, input));
  yield* input.close();
  return text;
}
