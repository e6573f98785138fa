import { z } from "@x/schema";
import {
  createExecutor as createNative,
  type Executor,
  type ExecutorOptions,
  type InlineTool,
  parseJson,
  stringifyJson,
  type ToolSource,
} from "@x/tools";
import { callback, check, fields, refused } from "../check.ts";
import type { CustomCommand } from "../commands/types.ts";
import { toSource } from "./sources.ts";
import type { ExecutorConfig, ExecutorSDKHandle } from "./types.ts";

export interface ExecutorHandle {
  /** For the option `customCommands`. */
  commands: CustomCommand[];
  /** For the option `javascript`. Arguments and results are JSON, or `""` for none. */
  invokeTool: (path: string, argsJson: string, signal?: AbortSignal) => Promise<string>;
  /** Present if there was a `setup`. */
  sdk?: ExecutorSDKHandle;
}

const wordOrCallback = (...words: string[]): z.ZodMiniType =>
  z.custom(
    (value) => typeof value === "function" || words.includes(value as string),
    `expected ${words.join(", ")} or a function`,
  );

const configSchema = fields({
  tools: z.record(z.string(), z.unknown()),
  setup: callback,
  plugins: z.array(refused("MCP, OpenAPI and GraphQL are built in")),
  onToolApproval: wordOrCallback("allow-all", "deny-all"),
  onElicitation: wordOrCallback("accept-all"),
  exposeToolsAsCommands: z.boolean(),
});

/** `createExecutor` of @just-bash/executor, on `@x/tools`. */
export async function createExecutor(config: ExecutorConfig = {}): Promise<ExecutorHandle> {
  check("createExecutor", configSchema, config);
  const catalogue = new Catalogue(config);
  const sdk = sdkOf(catalogue);
  try {
    await config.setup?.(sdk);
    const { commands } = await catalogue.executor();
    return {
      commands: config.exposeToolsAsCommands === false ? [] : [...commands],
      async invokeTool(path, argsJson, signal) {
        const args: unknown = argsJson ? parseJson(argsJson) : undefined;
        const result = await (await catalogue.executor()).invokeTool(path, args, { signal });
        return result === undefined ? "" : stringifyJson(result);
      },
      ...(config.setup && { sdk }),
    };
  } catch (error) {
    await sdk.close();
    throw error;
  }
}

/** Each source has an executor of its own, so that it can be added at any time. One more, in front, asks for approval. */
class Catalogue {
  readonly sources = new Map<string, { readonly source: ToolSource; readonly executor: Executor }>();
  readonly #config: ExecutorConfig;
  #front: Promise<Executor> | undefined;

  constructor(config: ExecutorConfig) {
    this.#config = config;
  }

  async add(source: ToolSource): Promise<void> {
    const executor = await createNative({ sources: [source], onElicitation: elicitationOf(this.#config) });
    if (this.sources.has(source.name)) {
      await executor.close();
      throw new Error(`sources.add: there is already a source named ${source.name}`);
    }
    this.sources.set(source.name, { source, executor });
    this.#front = undefined;
  }

  executor(): Promise<Executor> {
    const found = [...this.sources.values()].flatMap(({ executor }) =>
      executor.tools.map(({ path, description, input }): [string, InlineTool] => [
        path,
        { description, input, execute: (args, { signal }) => executor.invokeTool(path, args, { signal }) },
      ]),
    );
    this.#front ??= createNative({
      tools: { ...Object.fromEntries(found), ...this.#config.tools },
      textResults: "json",
      onToolApproval: approvalOf(this.#config),
    });
    return this.#front;
  }
}

function sdkOf(catalogue: Catalogue): ExecutorSDKHandle {
  return {
    sources: {
      add: async (source) => catalogue.add(toSource(source)),
      list: async () => [...catalogue.sources.values()].map(({ source: { name, kind } }) => ({ id: name, name, kind })),
    },
    tools: {
      async list({ sourceId, query = "" } = {}) {
        return (await catalogue.executor()).tools
          .map(({ path, description }) => ({
            id: path,
            sourceId: sourceOf(path),
            name: path.slice(sourceOf(path).length + 1),
            description,
          }))
          .filter((tool) => (sourceId ?? tool.sourceId) === tool.sourceId)
          .filter(({ id, description }) => `${id} ${description}`.toLowerCase().includes(query.toLowerCase()));
      },
      invoke: async (path, args) => (await catalogue.executor()).invokeTool(path, args),
    },
    async close() {
      await Promise.all([...catalogue.sources.values()].map(({ executor }) => executor.close()));
    },
  };
}

function sourceOf(path: string): string {
  return path.split(".", 1)[0]!;
}

function approvalOf({ onToolApproval: approval }: ExecutorConfig): ExecutorOptions["onToolApproval"] {
  if (typeof approval !== "function") return approval;
  return ({ path, description, args }) => {
    const source = sourceOf(path);
    return approval({
      toolPath: path,
      sourceId: source,
      sourceName: source,
      operationKind: "unknown",
      args,
      reason: description,
      approvalLabel: path,
    });
  };
}

function elicitationOf({ onElicitation: elicit }: ExecutorConfig): ExecutorOptions["onElicitation"] {
  if (elicit === "accept-all") return () => ({ action: "accept", content: {} });
  return (
    elicit &&
    (({ tool, message, schema }) =>
      elicit({
        toolId: tool,
        args: undefined,
        request: { _tag: "FormElicitation", message, requestedSchema: { ...schema } },
      }))
  );
}
