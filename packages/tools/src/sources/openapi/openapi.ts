import { checkArguments } from "../../schema.ts";
import { claimName, type JsonSchema, type SourceTool, type Toolset, toSegment } from "../../tool.ts";
import { bodyResult, failureOf, send } from "../http.ts";
import type { OpenApiSource } from "../source.ts";
import { loadDocument } from "./document.ts";
import { envelopeResult } from "./envelope.ts";
import { buildRequest } from "./request.ts";
import { type Route, routeOf, type Slot } from "./route.ts";

const methods = ["get", "put", "post", "delete", "patch", "head", "options"] as const;
const envelopeSwitch = { type: "boolean", description: "give { status, headers, links, body }" };

interface Server {
  readonly url: string;
  readonly credentials: Readonly<Record<string, string>>;
  /** Set if the source has headers, and this server is not to see them. */
  readonly lacksCredentials: boolean;
}

export async function openOpenApi(source: OpenApiSource): Promise<Toolset> {
  const { document, base, baseFor } = await loadDocument(source);
  const { headers = {}, headerOrigins = [] } = source;
  const trusted = [base ?? [], headerOrigins].flat().map((url) => new URL(url).origin);
  const paths = new Set<string>();
  const items = Object.entries(document.paths ?? {}).filter(([template]) => !template.startsWith("x-"));
  const tools = items.flatMap(([template, item]) =>
    methods.flatMap((method): SourceTool[] => {
      const operation = item?.[method];
      if (!operation) return [];
      const group = toSegment(template.split("/").find((segment) => segment && !segment.includes("{")) ?? "root");
      const name = toSegment(operation.operationId ?? derivedName(method, template));
      const path = claimName(`${source.name}.${group}.${name}`, paths);
      const description = operation.summary ?? operation.description ?? `${method.toUpperCase()} ${template}`;
      const url = baseFor(operation.servers?.length ? operation.servers : item.servers);
      const isTrusted = trusted.includes(new URL(url).origin);
      const server = {
        url,
        credentials: isTrusted ? headers : {},
        lacksCredentials: !isTrusted && Object.keys(headers).length > 0,
      };
      return [{ path, description, ...callFor(routeOf(document, method, template, operation), server) }];
    }),
  );
  return { tools };
}

/** `GET /pets/{id}/toys` is `getPetsByIdToys`. */
function derivedName(method: string, template: string): string {
  const words = template.replaceAll("{", "by/").match(/[A-Za-z\d]+/g) ?? [];
  return method + words.map((word) => word[0]!.toUpperCase() + word.slice(1)).join("");
}

function callFor(
  route: Route,
  { url: base, credentials, lacksCredentials }: Server,
): Pick<SourceTool, "input" | "call"> {
  const supplied = new Map(Object.entries(credentials).map(([name, value]) => [name.toLowerCase(), value]));
  const cookies = supplied.get("cookie")?.match(/(?<=^|;\s*)[^\s=;]+(?==)/g) ?? ([] as string[]);
  const isSupplied = ({ name, in: place }: Slot): boolean =>
    place === "header" ? supplied.has(name.toLowerCase()) : place === "cookie" && cookies.includes(name);
  const slots = [...route.slots];
  const envelope = route.slots.has("withHeaders") ? "_withHeaders" : "withHeaders";
  const input: JsonSchema = {
    type: "object",
    properties: {
      ...Object.fromEntries(slots.map(([name, { schema }]) => [name, schema])),
      [envelope]: envelopeSwitch,
    },
    required: slots.filter(([, slot]) => slot.required && !isSupplied(slot)).map(([name]) => name),
    additionalProperties: false,
  };
  const call: SourceTool["call"] = async (args, { signal }) => {
    checkArguments(args, input);
    const { url, ...init } = buildRequest(base, route, args, cookies);
    const reply = await send(url, { ...init, signal }, credentials);
    if (lacksCredentials && (reply.status === 401 || reply.status === 403))
      throw new Error(
        `${failureOf(reply).message} (the source's headers go to ${url.origin} only if headerOrigins lists it)`,
      );
    if (args[envelope]) return envelopeResult(reply, url);
    if (!reply.ok) throw failureOf(reply);
    return bodyResult(reply);
  };
  return { input, call };
}
