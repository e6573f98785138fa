import type { Elicit, Toolset } from "../tool.ts";

export interface RemoteSource {
  /** The command's name, and the first segment of each tool's path. */
  readonly name: string;
  /** Sent with each request. Scripts can neither see nor replace them. */
  readonly headers?: Readonly<Record<string, string>>;
}

export interface StdioMcpSource {
  readonly kind: "mcp";
  readonly name: string;
  readonly command: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

export interface RemoteMcpSource extends RemoteSource {
  readonly kind: "mcp";
  readonly url: string;
  /** The default tries streamable HTTP, and then SSE. */
  readonly transport?: "http" | "sse";
}

export interface OpenApiSource extends RemoteSource {
  readonly kind: "openapi";
  /** OpenAPI 3 or Swagger 2: a URL, JSON or YAML text, or an object. */
  readonly spec: string | object;
  /** The base URL of requests. The default is the spec's first server. */
  readonly endpoint?: string;
  /** The origins, beside that of `endpoint`, that get `headers` when an operation has a server of its own there. */
  readonly headerOrigins?: readonly string[];
}

export interface GraphQlSource extends RemoteSource {
  readonly kind: "graphql";
  readonly endpoint: string;
  /** How many levels of objects are selected when the caller gives no `select`. The default is 2. */
  readonly depth?: number;
}

export type ToolSource = StdioMcpSource | RemoteMcpSource | OpenApiSource | GraphQlSource;

/** Each kind's libraries load only when a source of that kind is opened. */
export async function openSource(source: ToolSource, elicit: Elicit): Promise<Toolset> {
  if (!/^\w[\w-]*$/.test(source.name ?? "")) throw new TypeError("name: expected letters, digits, _ and -");
  switch (source.kind) {
    case "mcp":
      return (await import("./mcp/mcp.ts")).openMcp(source, elicit);
    case "openapi":
      return (await import("./openapi/openapi.ts")).openOpenApi(source);
    case "graphql":
      return (await import("./graphql.ts")).openGraphQl(source);
    default:
      throw new TypeError("kind: expected mcp, openapi or graphql");
  }
}
