import { z } from "@x/schema";
import type { ToolSource } from "@x/tools";
import { check, fields, texts } from "../check.ts";

const common = { kind: z.string(), name: z.string() };
const remote = { ...common, endpoint: z.string(), headers: texts };

const schemas: ReadonlyMap<unknown, z.ZodMiniType> = new Map([
  ["graphql", fields(remote)],
  ["openapi", fields({ ...remote, spec: z.unknown() })],
  [
    "mcp",
    fields({ ...remote, transport: z.enum(["remote"]), remoteTransport: z.enum(["auto", "sse", "streamable-http"]) }),
  ],
  [
    "stdio",
    fields({
      ...common,
      transport: z.string(),
      command: z.string(),
      args: z.array(z.string()),
      env: texts,
      cwd: z.string(),
    }),
  ],
]);

/** A source of `sdk.sources.add`, as `@x/tools` takes it. */
export function toSource(given: Readonly<Record<string, unknown>>): ToolSource {
  const { transport, remoteTransport, endpoint, ...rest } = given;
  if (!["graphql", "openapi", "mcp"].includes(given.kind as string))
    throw new TypeError("sources.add: options.kind: expected mcp, openapi or graphql");
  const overStdio = given.kind === "mcp" && transport === "stdio";
  check("sources.add", schemas.get(overStdio ? "stdio" : given.kind)!, given);
  if (given.kind !== "mcp" || overStdio) return (overStdio ? rest : given) as unknown as ToolSource;
  const fixed = remoteTransport === "sse" ? "sse" : remoteTransport === "streamable-http" ? "http" : undefined;
  return { ...rest, url: endpoint, transport: fixed } as ToolSource;
}
