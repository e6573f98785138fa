import type { Budget, Command } from "@x/kernel";
import { commandLineOfTool } from "@x/utility";
import { ToolCommand } from "./command/command.ts";
import { jsonLine, type Result } from "./result.ts";
import { isObject, withLargeIntegers } from "./schema.ts";
import { type InlineTool, inlineTool } from "./sources/inline.ts";
import { openSource, type ToolSource } from "./sources/source.ts";
import type { Elicit, Elicitation, ElicitationAnswer, SourceTool, Tool, ToolArguments, Toolset } from "./tool.ts";

export interface ApprovalRequest {
  readonly path: string;
  readonly description: string;
  readonly args: ToolArguments;
}

export type Approval = { readonly approved: true } | { readonly approved: false; readonly reason?: string };

export interface ExecutorOptions {
  /** By path, such as `math.add`. */
  readonly tools?: Readonly<Record<string, InlineTool>>;
  readonly sources?: readonly ToolSource[];
  /** With `json`, a command prints a text result as a JSON string. The default, `plain`, prints it as it is. */
  readonly textResults?: "plain" | "json";
  /** The default is `allow-all`. A callback that throws refuses. */
  readonly onToolApproval?: "allow-all" | "deny-all" | ((request: ApprovalRequest) => Approval | Promise<Approval>);
  /** The default declines. */
  readonly onElicitation?: (request: Elicitation) => ElicitationAnswer | Promise<ElicitationAnswer>;
}

export interface Executor {
  /** For a shell's `commands`: one for each first segment of a path. */
  readonly commands: readonly Command[];
  readonly tools: readonly Pick<Tool, "path" | "description" | "input">[];
  /** Calls a tool, after approval. It is what `@x/js` takes for `tools.math.add(…)`. */
  invokeTool(path: string, args?: unknown, options?: { readonly signal?: AbortSignal }): Promise<unknown>;
  /** Ends the connections to MCP servers. */
  close(): Promise<void>;
}

/** Connects to the sources, and makes their tools and the inline ones into commands. */
export async function createExecutor(options: ExecutorOptions = {}): Promise<Executor> {
  const { onToolApproval: approval = "allow-all", onElicitation, textResults = "plain" } = options;
  if (textResults !== "plain" && textResults !== "json")
    throw new TypeError('createExecutor: textResults: expected "plain" or "json"');
  if (approval !== "allow-all" && approval !== "deny-all" && typeof approval !== "function") {
    throw new TypeError('createExecutor: onToolApproval: expected "allow-all", "deny-all" or a function');
  }
  const elicit: Elicit = async (request) => onElicitation?.(request) ?? { action: "decline" };
  const invoke = async (
    tool: SourceTool,
    given: ToolArguments,
    signal: AbortSignal,
    budget?: Budget,
  ): Promise<Result> => {
    const args = withLargeIntegers(given, tool.input);
    await whilePaused(budget, () => approve(approval, { path: tool.path, description: tool.description, args }));
    signal.throwIfAborted();
    return tool.call(args, {
      signal,
      elicit: (message, schema) => whilePaused(budget, () => elicit({ tool: tool.path, message, schema })),
    });
  };

  const toolsets: Toolset[] = [
    { tools: Object.entries(options.tools ?? {}).map(([path, tool]) => inlineTool(path, tool)) },
  ];
  const close = async (): Promise<void> => void (await Promise.all(toolsets.map((toolset) => toolset.close?.())));
  try {
    for (const [index, source] of (options.sources ?? []).entries()) {
      const failed = (cause: Error): Promise<never> =>
        Promise.reject(new Error(`createExecutor: sources[${index}]: ${cause.message}`, { cause }));
      toolsets.push(await openSource(source, elicit).catch(failed));
    }
    const tools = toolsets.flatMap((toolset) => toolset.tools);
    const byPath = new Map(tools.map((tool) => [commandLineOfTool(tool.path).join(" "), tool]));
    const commands = [...new Set(tools.map(namespaceOf))].map((name) => {
      const own = tools.filter((tool) => namespaceOf(tool) === name);
      return new ToolCommand(name, own, async (tool, args, process) => {
        const result = await invoke(tool, args, process.abortSignal, process.budget);
        return textResults === "json" ? quotingText(result) : result;
      });
    });
    const invokeTool: Executor["invokeTool"] = async (
      path,
      args = {},
      { signal = new AbortController().signal } = {},
    ) => {
      const tool = byPath.get(commandLineOfTool(path).join(" "));
      if (!tool) throw new Error(`there is no tool ${JSON.stringify(path)}`);
      if (!isObject(args)) throw new TypeError(`${path} takes one object`);
      return (await invoke(tool, args, signal)).value();
    };
    return {
      commands,
      tools: tools.map(({ path, description, input }) => ({ path, description, input })),
      invokeTool,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

function quotingText(result: Result): Result {
  const value = result.failure === undefined ? result.value() : undefined;
  return typeof value === "string" ? { ...result, output: () => jsonLine(value) } : result;
}

function namespaceOf({ path }: Tool): string {
  return commandLineOfTool(path)[0];
}

async function approve(
  approval: NonNullable<ExecutorOptions["onToolApproval"]>,
  request: ApprovalRequest,
): Promise<void> {
  if (approval === "allow-all") return;
  const answer: Approval = approval === "deny-all" ? { approved: false } : await approval(request);
  if (answer?.approved !== true)
    throw new Error(`the call was not approved${answer?.reason ? `: ${answer.reason}` : ""}`);
}

/** Time spent waiting for a person does not count against a run's deadline. */
async function whilePaused<T>(budget: Budget | undefined, wait: () => Promise<T>): Promise<T> {
  const resume = budget?.pause();
  return wait().finally(resume);
}
