import { type Command, type LazyCommand, loadCommand, type Process, SystemError, signals, type Task } from "@x/kernel";
import type { ExecutionLimits } from "../bash/limits.ts";
import type { BashOptions, JavaScriptConfig, PythonConfig } from "../bash/options.ts";
import { getJavaScriptCommandNames, getPythonCommandNames } from "../bash/utilities.ts";

type Limits = Required<ExecutionLimits>;

/** Commands from a package that the embedder need not have installed until a script uses one. */
interface Runtime {
  readonly package: string;
  readonly names: readonly string[];
  readonly deadline: keyof Limits;
  load(): Promise<readonly (Command | LazyCommand)[]>;
}

export function runtimes({ javascript, python }: BashOptions, limits: Limits): LazyCommand[] {
  const wanted = [sqlite(limits)];
  if (javascript) wanted.push(js(javascript === true ? {} : javascript));
  if (python) wanted.push(pyodide(python === true ? {} : python));
  return wanted.flatMap((runtime) => commandsOf(runtime, limits));
}

function sqlite({ maxDatabaseBytes }: Limits): Runtime {
  return {
    package: "@x/sqlite",
    names: ["sqlite3"],
    deadline: "maxSqliteTimeoutMs",
    load: () => import("@x/sqlite").then(({ sqliteCommands }) => sqliteCommands({ maxDatabaseBytes })),
  };
}

function pyodide({ sandbox }: PythonConfig): Runtime {
  return {
    package: "@x/python",
    names: getPythonCommandNames(),
    deadline: "maxPythonTimeoutMs",
    load: () => import("@x/python").then(({ pythonCommands }) => pythonCommands({ sandbox })),
  };
}

function js({ bootstrap, invokeTool: hook }: JavaScriptConfig): Runtime {
  const invokeTool =
    hook &&
    (async (path: string, args: unknown, { signal }: { signal: AbortSignal }): Promise<unknown> => {
      const answer = await hook(path, JSON.stringify(args) ?? "", signal);
      return answer ? JSON.parse(answer) : undefined;
    });
  return {
    package: "@x/js",
    names: getJavaScriptCommandNames(),
    deadline: "maxJsTimeoutMs",
    load: () => import("@x/js").then(({ jsCommands }) => jsCommands({ bootstrap, invokeTool })),
  };
}

function commandsOf(runtime: Runtime, limits: Limits): LazyCommand[] {
  let loading: ReturnType<Runtime["load"]> | undefined;
  return runtime.names.map((name) => ({
    name,
    async load() {
      loading ??= runtime.load();
      const entries = await loading.catch((error: Error & { code?: string }) => {
        throw new SystemError(
          "EIO",
          error.code === "ERR_MODULE_NOT_FOUND" ? `needs the package ${runtime.package}` : error.message,
        );
      });
      const command = await loadCommand(entries.find((entry) => entry.name === name)!);
      return {
        ...command,
        name,
        run: (process) => runWithin(process, command, runtime.deadline, limits[runtime.deadline]),
      };
    },
  }));
}

/** This deadline ends one command, as `timeout` would, and the script goes on. */
function* runWithin(process: Process, command: Command, limit: string, ms: number): Task<number> {
  if (ms === Infinity) return yield* command.run(process);
  const child = process.fork((forked) => command.run(forked));
  // Whatever ends this process, such as `timeout`, must end the runtime too.
  process.abortSignal.addEventListener("abort", () => child.signalTree(signals.KILL));
  const status = yield* process.within(ms, process.wait(child));
  if (status !== undefined) return status;
  child.signalTree(signals.KILL);
  yield* process.wait(child);
  yield* process.stderr.write(`${process.name}: timed out after ${ms} ms, increase executionLimits.${limit}\n`);
  return 124;
}
