import {
  type CallToolResult,
  Client,
  type ElicitResult,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { decodeBase64 } from "@x/codecs";
import type { Data } from "@x/kernel";
import { markNumbers, parseJson, stringifyJson, tryParseJson } from "../../json.ts";
import { asLines, jsonLine, type Result } from "../../result.ts";
import { claimName, type Elicit, type JsonSchema, type SourceTool, type Toolset, toSegment } from "../../tool.ts";
import type { RemoteMcpSource, StdioMcpSource } from "../source.ts";
import { exactContentKey, fetchExactly } from "./exact-numbers.ts";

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
  if ("command" in source) return over((await import("./stdio.ts")).stdioTransport(source));
  const url = new URL(source.url);
  const options = { requestInit: { headers: { ...source.headers } }, fetch: fetchExactly };
  const overSse = (): Promise<Client> => over(new SSEClientTransport(url, options));
  if (source.transport === "sse") return overSse();
  const streaming = over(new StreamableHTTPClientTransport(url, options));
  return source.transport === "http"
    ? streaming
    : streaming.catch((error) => overSse().catch(() => Promise.reject(error)));
}

async function listTools(client: Client, namespace: string): Promise<SourceTool[]> {
  const tools: SourceTool[] = [];
  const names = new Set<string>();
  const cursors = new Set<string | undefined>();
  for (let cursor: string | undefined; !cursors.has(cursor); ) {
    cursors.add(cursor);
    const page = await client.listTools(cursor === undefined ? undefined : { cursor });
    for (const { name, description = "", inputSchema } of page.tools) {
      const call: SourceTool["call"] = async (args, { signal }) => {
        const request = { name, arguments: JSON.parse(markNumbers(args)) };
        return resultFrom(await client.callTool(request, { signal, timeout: noTimeout }));
      };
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

/** The structured result if there is one; else the text; else the content, of which the command decodes a lone part. */
function resultFrom({ isError, structuredContent, content, _meta }: CallToolResult): Result {
  const texts = content.flatMap((part) => (part.type === "text" ? [part.text] : []));
  const text = texts.join("\n");
  if (isError) throw new Error(text || "the tool failed");
  if (structuredContent !== undefined) {
    const json = (_meta?.[exactContentKey] as string | undefined) ?? stringifyJson(structuredContent);
    return { output: () => `${json}\n`, value: () => parseJson(json) };
  }
  if (texts.length < content.length)
    return { output: () => loneContent(content) ?? jsonLine(content), value: () => content };
  const value = (): unknown => {
    const parsed = tryParseJson(text);
    return parsed === undefined ? text : parsed;
  };
  return { output: () => asLines(text), value };
}

function loneContent([part, another]: CallToolResult["content"]): Data | undefined {
  if (!part || another) return undefined;
  if (part.type === "image" || part.type === "audio") return decodeBase64(part.data);
  if (part.type !== "resource") return undefined;
  return "text" in part.resource ? part.resource.text : decodeBase64(part.resource.blob);
}
