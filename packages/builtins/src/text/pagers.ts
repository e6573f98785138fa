import { attempt, done, type Process, SystemError, type Task } from "@x/kernel";
import { copyBytes, defineUtility, flag, type OptionTable, openInput, text, warn } from "@x/utility";

const notes = "There is no terminal, so the text passes through, and options for the screen change nothing.";

/** What these options do shows only on a terminal, in the originals too. */
function screenOptions(flags: readonly string[], valued: readonly string[]): OptionTable {
  return Object.fromEntries([
    ...flags.map((spelling) => [spelling, flag(spelling, "")]),
    ...valued.map((spelling) => [spelling, text(spelling, "")]),
  ]);
}

export const less = defineUtility({
  name: "less",
  summary: "print files",
  usage: "[OPTION]... [FILE]...",
  version: "590 (nacre)",
  notes,
  options: screenOptions(
    [
      ...Array.from("aABcCdeEfgGIJKLmMnqQruUwW~", (letter) => `-${letter}`),
      "-F, --quit-if-one-screen",
      "-i, --ignore-case",
      "-N, --LINE-NUMBERS",
      "-R, --RAW-CONTROL-CHARS",
      "-s, --squeeze-blank-lines",
      "-S, --chop-long-lines",
      "-X, --no-init",
    ],
    ["-p, --pattern=PATTERN", "-P, --prompt=PROMPT", "-x, --tabs=N", "-z, --window=N", "-j N", "-b N", "-h N", "-y N"],
  ),
  *run(process, _, operands) {
    const names = withoutCommands(operands);
    for (const name of names.length > 0 ? names : ["-"]) {
      const error = yield* attempt(copyFile(process, name));
      if (!(error instanceof SystemError)) continue;
      yield* process.stdout.write(error.code === "EISDIR" ? `${name} is a directory\n` : `${name}: ${error.message}\n`);
    }
    return 0;
  },
});

export const more = defineUtility({
  name: "more",
  summary: "print files, each under its name",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with util-linux) 2.38",
  notes,
  options: screenOptions(
    [
      "-c, --print-over",
      "-d, --silent",
      "-e, --exit-on-eof",
      "-f, --logical",
      "-l, --no-pause",
      "-p, --clean-print",
      "-s, --squeeze",
      "-u, --plain",
    ],
    ["-n, --lines=NUM, -NUM"],
  ),
  *run(process, _, operands) {
    const rule = ":".repeat(14);
    yield* copyFile(process, "-");
    for (const name of withoutCommands(operands)) {
      const stat = yield* attempt(process.files.stat(name));
      if (stat instanceof SystemError) yield* warn(process, `cannot open ${name}: ${stat.message}`);
      else if (stat.type === "directory") yield* process.stdout.write(`\n*** ${name}: directory ***\n\n`);
      else yield* copyFile(process, name, `${rule}\n${name}\n${rule}\n`);
    }
    return 0;
  },
});

function withoutCommands(operands: readonly string[]): string[] {
  return operands.filter((operand) => !operand.startsWith("+"));
}

function* copyFile(process: Process, name: string, banner?: string): Task<void> {
  const input = yield* openInput(process, name);
  yield* banner ? process.stdout.write(banner) : done;
  yield* copyBytes(input, process.stdout);
  yield* input.close();
}
