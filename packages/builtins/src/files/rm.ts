import type { Task } from "@x/kernel";
import {
  choice,
  counted,
  defineUtility,
  Failure,
  flag,
  matchChoice,
  quoteName,
  requireOperands,
  text,
} from "@x/utility";
import { isDotName } from "./names.ts";
import { Remover } from "./remover.ts";
import { Reporter } from "./reporter.ts";
import { refuseRoot } from "./root.ts";

const promptings = {
  never: "never",
  no: "never",
  none: "never",
  once: "once",
  always: "always",
  yes: "always",
} as const;

export const rm = defineUtility({
  name: "rm",
  summary: "remove files and directories",
  usage: "[OPTION]... [FILE]...",
  options: {
    force: flag("-f, --force", "ignore missing files, and never ask"),
    always: flag("-i", "ask before each removal"),
    once: flag("-I", "ask once before removing recursively, or more than three files"),
    interactive: choice("--interactive[=WHEN]", "ask never, once or always", promptings, { implied: "always" }),
    oneFileSystem: flag("--one-file-system", "skip directories that are on another filesystem than their operand"),
    noPreserveRoot: flag("--no-preserve-root", "do not treat / specially", { group: "root" }),
    preserveRoot: text("--preserve-root[=all]", "do not remove / (default); with all, nor any mount point", {
      group: "root",
    }),
    recursive: flag("-r, -R, --recursive", "remove directories and what they hold"),
    emptyDirectories: flag("-d, --dir", "remove empty directories"),
    verbose: flag("-v, --verbose", "say what is done"),
  },
  *run(process, options, operands, given) {
    const { recursive, emptyDirectories, oneFileSystem, preserveRoot, noPreserveRoot } = options;
    if (preserveRoot && preserveRoot !== "all") {
      throw new Failure(`unrecognized --preserve-root argument: ${quoteName(preserveRoot)}`);
    }
    let prompting = "never";
    let ignoreMissing = false;
    for (const { key, name, argument = "always" } of given) {
      if (key === "interactive") prompting = matchChoice(argument, promptings, name);
      else if (key === "force" || key === "always" || key === "once") prompting = key === "force" ? "never" : key;
      ignoreMissing = key === "force" || (ignoreMissing && prompting === "never");
    }
    if (!ignoreMissing) requireOperands(operands, 1);

    const reporter = new Reporter(process, options.verbose);
    if (prompting === "once" && (recursive || operands.length > 3)) {
      const count = counted(operands.length, "argument");
      if (!(yield* reporter.confirm(`remove ${count}${recursive ? " recursively" : ""}`))) return 0;
    }
    const ask = prompting === "always";
    const remover = new Remover(reporter, { recursive, emptyDirectories, ignoreMissing, oneFileSystem, ask });
    for (const operand of operands) {
      const path = operand.replace(/(?<=[^/]\/)\/+$/, "");
      if (recursive && (yield* refuseDotName(reporter, path))) continue;
      if (recursive && !noPreserveRoot && (yield* refuseRoot(reporter, path, false))) continue;
      if (recursive && preserveRoot && (yield* refuseMountPoint(reporter, path))) continue;
      yield* remover.remove(path);
    }
    return reporter.status;
  },
});

function* refuseDotName(reporter: Reporter, path: string): Task<boolean> {
  if (!isDotName(path) || !(yield* reporter.process.files.probe(path))) return false;
  yield* reporter.fail(`refusing to remove '.' or '..' directory: skipping ${quoteName(path)}`);
  return true;
}

function* refuseMountPoint(reporter: Reporter, path: string): Task<boolean> {
  const { files } = reporter.process;
  const stat = yield* files.probe(path, false);
  if (stat?.type !== "directory" || stat.device === (yield* files.probe(`${path}/..`))?.device) return false;
  yield* reporter.fail(`skipping ${quoteName(path)}, since it's on a different device`);
  yield* reporter.fail("and --preserve-root=all is in effect");
  return true;
}
