import { dereference } from "@apidevtools/json-schema-ref-parser";
import { parse } from "yaml";
import { isObject } from "../schema.ts";
import type { JsonSchema } from "../tool.ts";
import { failureOf, send } from "./http.ts";
import type { OpenApiSource } from "./source.ts";

/** Swagger 2 puts a parameter's type on the parameter, and OpenAPI 3 in its `schema`. */
export interface Parameter extends Omit<JsonSchema, "required"> {
  readonly name: string;
  readonly in: "path" | "query" | "header" | "cookie" | "body" | "formData";
  readonly required?: boolean;
  readonly schema?: JsonSchema;
  readonly explode?: boolean;
  readonly style?: string;
  readonly collectionFormat?: string;
}

export interface Operation {
  readonly operationId?: string;
  readonly summary?: string;
  readonly description?: string;
  readonly parameters?: readonly Parameter[];
  readonly requestBody?: { readonly required?: boolean; readonly content?: Record<string, { schema?: JsonSchema }> };
}

export interface Document {
  readonly openapi?: string;
  readonly swagger?: string;
  readonly servers?: readonly { readonly url: string; readonly variables?: Record<string, { default: string }> }[];
  readonly host?: string;
  readonly basePath?: string;
  readonly schemes?: readonly string[];
  readonly paths?: Record<string, Record<string, Operation | undefined> & Pick<Operation, "parameters">>;
}

/** Gives the document with its own references resolved, and the base URL. A reference to a file or a URL is not read. */
export async function loadDocument({
  spec,
  endpoint,
  headers,
}: OpenApiSource): Promise<{ document: Document; base: string }> {
  const url = typeof spec === "string" && /^https?:\/\/\S+$/.test(spec) ? spec : undefined;
  let content: unknown = spec;
  if (url) {
    const sameService = endpoint === undefined || new URL(endpoint).origin === new URL(url).origin;
    const reply = await send(url, {}, sameService ? headers : {});
    if (!reply.ok) throw failureOf(reply);
    content = reply.body;
  }
  const parsed: unknown = typeof content === "string" ? parse(content) : structuredClone(content);
  if (!isObject(parsed) || !(parsed.openapi ?? parsed.swagger))
    throw new Error("spec: expected an OpenAPI 3 or Swagger 2 document");
  const document = (await dereference(parsed, { resolve: { external: false } })) as Document;
  const base = endpoint ?? serverOf(document);
  if (!URL.canParse(base, url)) throw new Error("endpoint: the spec names no server, so give one");
  return { document, base: new URL(base, url).href.replace(/\/$/, "") };
}

function serverOf({ servers, host, basePath = "/", schemes = ["https"] }: Document): string {
  const server = servers?.[0];
  if (server) return server.url.replace(/\{(\w+)\}/g, (text, name) => server.variables?.[name]?.default ?? text);
  return host ? `${schemes.includes("https") ? "https" : schemes[0]}://${host}${basePath}` : basePath;
}
