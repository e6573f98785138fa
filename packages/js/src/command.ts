import { serveGuest, WorkerPool } from "@x/bridge";
import { type Command, decode, type Process, readAll, type Task } from "@x/kernel";
import { choice, defineUtility, flag, list, text } from "@x/utility";
import { hostCalls } from "./calls.ts";
import type { JsOptions } from "./commands.ts";
import { embedded } from "./embedded.js";
import { type Job, nodeVersion } from "./job.ts";

const pool = new WorkerPool(embedded);

export function defineJs(name: string, settings: JsOptions & { readonly memoryBytes: number }): Command {
  const isNode = name === "node";
  const { bootstrap, invokeTool, memoryBytes } = settings;
  return defineUtility({
    name,
    summary: "run JavaScript or TypeScript",
    usage: ["[OPTION]... [FILE [ARGUMENT]...]", "[OPTION]... -e CODE [ARGUMENT]..."],
    version: `(nacre, on QuickJS) v${nodeVersion}`,
    usageStatus: 9,
    stopAtOperand: true,
    options: {
      code: text(isNode ? "-e, --eval=CODE" : "-c, -e, --eval=CODE", "run CODE instead of a file"),
      print: flag("-p, --print", "print the value of the code"),
      check: flag(isNode ? "-c, --check" : "--check", "only check the syntax"),
      preload: list("-r, --require=MODULE", "load MODULE first"),
      module: flag("-m, --module", "treat the code as an ES module"),
      inputType: choice("--input-type=TYPE", "commonjs or module", ["commonjs", "module"]),
      typescript: flag("--strip-types, --experimental-strip-types", "treat the code as TypeScript"),
      quiet: flag("--no-warnings", "print no warnings, as is always so"),
      short: flag(isNode ? "-v" : "-V", "print the version of Node that it follows"),
    },
    rewrite: (args) => {
      if (isNode && args[0] === "--version") return ["-v"];
      return args[0] === "-pe" ? ["-p", "-e", ...args.slice(1)] : args;
    },
    *run(process, options, operands) {
      if (options.short) {
        yield* process.stdout.write(`v${nodeVersion}\n`);
        return 0;
      }
      const code = options.code ?? (options.print ? operands.shift() : undefined);
      const entry = code === undefined ? yield* findEntry(process, operands) : { code, name: "[eval]" };
      const job: Job = {
        entry,
        module: options.module || options.inputType === "module",
        typescript: options.typescript,
        print: options.print,
        conveniences: !isNode || "code" in entry,
        checkOnly: options.check,
        preload: options.preload,
        bootstrap,
        hasTools: invokeTool !== undefined,
        args: operands,
        env: [...process.env],
        cwd: process.cwd,
        pid: process.pid,
        memoryBytes: Math.min(memoryBytes, Math.max(process.budget.limits.maxMemoryBytes, 2 ** 24)),
      };
      const calls = hostCalls(process, invokeTool);
      return yield* serveGuest(process, () => pool.take(), { job, memoryBytes: job.memoryBytes, calls });
    },
  });
}

function* findEntry(process: Process, operands: string[]): Task<Job["entry"]> {
  const [file = "-"] = operands;
  if (file === "-") return { code: decode(yield* readAll(process, process.stdin)), name: "[stdin]" };
  operands.shift();
  return { file };
}
