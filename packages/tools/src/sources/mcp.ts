import {
  type CallToolResult,
  Client,
  type ElicitResult,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { claimName, type Elicit, type JsonSchema, type Tool, type Toolset, toSegment } from "../tool.ts";
import type { RemoteMcpSource, StdioMcpSource } from "./source.ts";

/** The run's deadline bounds a call, through its signal. */
const noTimeout = 2 ** 31 - 1;

export async function openMcp(source: StdioMcpSource | RemoteMcpSource, elicit: Elicit): Promise<Toolset> {
  const client = await connect(source, elicit);
  try {
    return { tools: await listTools(client, source.name), close: () => client.close() };
  } catch (error) {
    await client.close();
    throw error;
  }
}

async function connect(source: StdioMcpSource | RemoteMcpSource, elicit: Elicit): Promise<Client> {
  const over = async (transport: Transport): Promise<Client> => {
    const client = new Client({ name: "nacre", version: "1" }, { capabilities: { elicitation: {} } });
    client.setRequestHandler("elicitation/create", async ({ params }) => {
      const schema = "requestedSchema" in params ? (params.requestedSchema as JsonSchema) : undefined;
      return (await elicit({ tool: source.name, message: params.message, schema })) as ElicitResult;
    });
    await client.connect(transport);
    return client;
  };
  if ("command" in source) {
    const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
    const { command, args = [], env, cwd } = source;
    return over(new StdioClientTransport({ command, args: [...args], env, cwd }));
  }
  const url = new URL(source.url);
  const options = { requestInit: { headers: { ...source.headers } } };
  const overSse = (): Promise<Client> => over(new SSEClientTransport(url, options));
  if (source.transport === "sse") return overSse();
  const streaming = over(new StreamableHTTPClientTransport(url, options));
  return source.transport === "http"
    ? streaming
    : streaming.catch((error) => overSse().catch(() => Promise.reject(error)));
}

async function listTools(client: Client, namespace: string): Promise<Tool[]> {
  const tools: Tool[] = [];
  const names = new Set<string>();
  const cursors = new Set<string | undefined>();
  for (let cursor: string | undefined; !cursors.has(cursor); ) {
    cursors.add(cursor);
    const page = await client.listTools(cursor === undefined ? undefined : { cursor });
    for (const { name, description = "", inputSchema } of page.tools) {
      const call: Tool["call"] = async (args, { signal }) =>
        resultOf(await client.callTool({ name, arguments: args }, { signal, timeout: noTimeout }));
      tools.push({
        path: `${namespace}.${claimName(toSegment(name), names)}`,
        description,
        input: inputSchema as JsonSchema,
        call,
      });
    }
    cursor = page.nextCursor;
  }
  return tools;
}

/** The structured result if there is one; else the text, parsed if it is JSON; else the content as it came. */
function resultOf({ isError, structuredContent, content }: CallToolResult): unknown {
  const texts = content.flatMap((part) => (part.type === "text" ? [part.text] : []));
  if (isError) throw new Error(texts.join("\n") || "the tool failed");
  if (structuredContent !== undefined) return structuredContent;
  if (texts.length < content.length) return content;
  try {
    return JSON.parse(texts.join("\n"));
  } catch {
    return texts.join("\n");
  }
}
