import { awaited, type Command, type Data, Killed, type Process, Stop, type Task } from "@x/kernel";
import { commandLineOfTool, readText, warn } from "@x/utility";
import type { Result } from "../result.ts";
import type { SourceTool, ToolArguments } from "../tool.ts";
import { parseCommandLine, parseObject } from "./arguments.ts";
import { readFiles } from "./files.ts";
import { commandHelp, toolHelp } from "./help.ts";

export type Invoke = (tool: SourceTool, args: ToolArguments, process: Process) => Promise<Result>;

interface Selection {
  readonly subcommand: string;
  readonly tool: SourceTool;
  readonly rest: readonly string[];
}

/** The tools of one namespace as a command. Its effects cannot be seen, so the permit treats it as a real program. */
export class ToolCommand implements Command {
  readonly name: string;
  readonly summary: string;
  readonly external = true;
  readonly #tools = new Map<string, SourceTool>();
  readonly #invoke: Invoke;

  constructor(name: string, tools: readonly SourceTool[], invoke: Invoke) {
    this.name = name;
    this.summary = `call one of ${tools.length} tools of the host`;
    this.#invoke = invoke;
    for (const tool of tools) {
      const [, subcommand] = commandLineOfTool(tool.path);
      const other = this.#tools.get(subcommand);
      if (other)
        throw new TypeError(`createExecutor: ${other.path} and ${tool.path} would both be "${name} ${subcommand}"`);
      this.#tools.set(subcommand, tool);
    }
  }

  canonicalArguments(args: readonly string[]): readonly string[] {
    const selection = this.#select(args);
    return selection ? [selection.subcommand, ...selection.rest] : args;
  }

  /** A subcommand's segments may be joined by dots or be separate words, in kebab-case or as the source spells them. */
  #select(args: readonly string[]): Selection | undefined {
    for (let count = Math.min(args.length, 4); count > 0; count--) {
      const [, subcommand] = commandLineOfTool([this.name, ...args.slice(0, count)].join("."));
      const tool = this.#tools.get(subcommand);
      if (tool) return { subcommand, tool, rest: args.slice(count) };
    }
    return undefined;
  }

  *run(process: Process): Task<number> {
    const args = process.argv.slice(1);
    const selection = this.#select(args);
    const [first = "--help"] = selection?.rest.length ? selection.rest : selection ? [""] : args;
    if (first === "--help" || first === "-h") {
      const help = selection
        ? toolHelp(`${this.name} ${selection.subcommand}`, selection.tool)
        : commandHelp(this.name, this.#tools);
      yield* process.stdout.write(help);
      return 0;
    }
    let output: Data = "";
    let failure: string | undefined;
    try {
      if (!selection) throw new Error(`there is no subcommand ${JSON.stringify(first)}; see ${this.name} --help`);
      const result = yield* this.#call(process, selection);
      output = result.output();
      failure = result.failure;
    } catch (error) {
      if (error instanceof Stop || error instanceof Killed) throw error;
      failure = `${(error as Error | undefined)?.message ?? error}`;
    }
    if (output.length > 0) yield* process.stdout.write(output);
    if (failure === undefined) return 0;
    yield* warn(process, `${selection ? `${selection.subcommand}: ` : ""}${failure}`);
    return 1;
  }

  *#call(process: Process, { tool, rest }: Selection): Task<Result> {
    const { named, json } = parseCommandLine(rest, tool);
    const flags: [string, unknown][] = [];
    for (const [name, value] of named) flags.push([name, yield* readFiles(process, value)]);
    const piped = yield* readObject(process, tool, rest.length > 0);
    return yield* awaited(this.#invoke(tool, { ...piped, ...json, ...Object.fromEntries(flags) }, process));
  }
}

/** Beside other arguments, input that is no object is left unread: it may be meant for the loop around the command. */
function* readObject(process: Process, tool: SourceTool, hasArguments: boolean): Task<ToolArguments | undefined> {
  const head = process.descriptors.get(0) && (yield* process.stdin.read());
  if (!head) return undefined;
  process.stdin.unread(head);
  if (hasArguments && head.find((byte) => byte > 32 && byte < 128) !== "{".charCodeAt(0)) return undefined;
  const text = yield* readText(process, process.stdin);
  return text.trim() === "" ? undefined : parseObject(text, "standard input", tool);
}
