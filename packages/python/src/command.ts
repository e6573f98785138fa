import { serveGuest } from "@x/bridge";
import { awaited, type Command } from "@x/kernel";
import { defineUtility, Failure, flag, list, text, unsupported } from "@x/utility";
import type { Job } from "./job.ts";
import { findLauncher, type Settings } from "./launcher.ts";

const printVersion = "import sys; print('Python', sys.version.split()[0])";

/** `-c` and `-m` end the options: what follows their argument is the program's. */
function endOptions(args: readonly string[]): readonly string[] {
  for (let index = 0; /^-./.test(args[index] ?? "") && args[index] !== "--"; index++) {
    if (args[index] === "--version") return ["-V"];
    const [, letter, attached] = /^-[A-Za-z]*?([cmWX])(.*)$/s.exec(args[index] ?? "") ?? [];
    if (letter && !attached) index++;
    if (letter === "c" || letter === "m") return index + 1 < args.length ? args.toSpliced(index + 1, 0, "--") : args;
  }
  return args;
}

export function definePython(name: string, settings: Settings): Command {
  return defineUtility({
    name,
    summary: "run Python",
    usage: "[OPTION]... [-c CODE | -m MODULE | FILE | -] [ARGUMENT]...",
    usageStatus: 2,
    stopAtOperand: true,
    options: {
      code: text("-c CODE", "run CODE"),
      module: text("-m MODULE", "run MODULE"),
      unbuffered: flag("-u", "do not buffer output"),
      isolated: flag("-I", "leave the script's directory and PYTHONPATH off sys.path"),
      warnings: list("-W FILTER", "add a filter for warnings"),
      noBytecode: flag("-B", "write no .pyc files, as is always so"),
      noUserSite: flag("-s", "use no packages of the user's, as is always so"),
      quiet: flag("-q", "print no banner, as is always so"),
      version: flag("-V", "print the version of Python"),
      interactive: unsupported("-i"),
    },
    rewrite: endOptions,
    *run(process, options, operands) {
      const launcher = yield* awaited(findLauncher(settings));
      if (typeof launcher === "string") throw new Failure(launcher, 126);
      const job: Job = {
        name,
        entry: chooseEntry(options.version ? printVersion : options.code, options.module, operands),
        args: operands,
        unbuffered: options.unbuffered,
        isolated: options.isolated,
        warnings: options.warnings,
        env: [...process.env],
        cwd: process.cwd,
        pid: process.pid,
      };
      return yield* serveGuest(process, () => launcher.take(), { job, memoryBytes: settings.memoryBytes });
    },
  });
}

function chooseEntry(code: string | undefined, module: string | undefined, operands: string[]): Job["entry"] {
  if (code !== undefined) return { kind: "code", text: code };
  if (module !== undefined) return { kind: "module", text: module };
  const file = operands.shift();
  return { kind: file === undefined || file === "-" ? "stdin" : "file", text: file ?? "" };
}
