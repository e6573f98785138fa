import { dereference } from "@apidevtools/json-schema-ref-parser";
import { parse } from "yaml";
import { tryParseJson } from "../../json.ts";
import { isObject } from "../../schema.ts";
import type { JsonSchema } from "../../tool.ts";
import { failureOf, send, textOf } from "../http.ts";
import type { OpenApiSource } from "../source.ts";

export interface Serialization {
  readonly style?: string | undefined;
  readonly explode?: boolean | undefined;
  readonly allowReserved?: boolean | undefined;
}

export interface Encoding extends Serialization {
  readonly contentType?: string | undefined;
}

export interface MediaType {
  readonly schema?: JsonSchema;
  readonly encoding?: Record<string, Encoding>;
}

/** Swagger 2 puts a parameter's type on the parameter, and OpenAPI 3 in its `schema` or its `content`. */
export interface Parameter extends Omit<JsonSchema, "required">, Serialization {
  readonly name: string;
  readonly in: "path" | "query" | "header" | "cookie" | "body" | "formData";
  readonly required?: boolean;
  readonly schema?: JsonSchema;
  readonly content?: Record<string, MediaType>;
  readonly collectionFormat?: string;
}

interface Server {
  readonly url: string;
  readonly variables?: Record<string, { readonly default: string }>;
}

export interface Operation {
  readonly operationId?: string;
  readonly summary?: string;
  readonly description?: string;
  readonly servers?: readonly Server[];
  readonly parameters?: readonly Parameter[];
  readonly requestBody?: { readonly required?: boolean; readonly content?: Record<string, MediaType> };
  readonly consumes?: readonly string[];
}

export interface Document {
  readonly openapi?: string;
  readonly swagger?: string;
  readonly servers?: readonly Server[];
  readonly host?: string;
  readonly basePath?: string;
  readonly schemes?: readonly string[];
  readonly consumes?: readonly string[];
  readonly paths?: Record<string, Record<string, Operation | undefined> & Pick<Operation, "parameters" | "servers">>;
}

export interface LoadedDocument {
  /** With its own references resolved. A reference to a file or a URL is not read. */
  readonly document: Document;
  /** The source's `endpoint`, or else the document's first server, if it has one. */
  readonly base: string | undefined;
  /** The base URL of an operation that has these servers of its own, or none. It throws if there is no such URL. */
  baseFor(servers: readonly Server[] | undefined): string;
}

export async function loadDocument({ spec, endpoint, headers }: OpenApiSource): Promise<LoadedDocument> {
  const url = typeof spec === "string" && /^https?:\/\/\S+$/.test(spec) ? spec : undefined;
  let content: unknown = spec;
  if (url) {
    const sameService = endpoint === undefined || new URL(endpoint).origin === new URL(url).origin;
    const reply = await send(url, {}, sameService ? headers : {});
    if (!reply.ok) throw failureOf(reply);
    content = textOf(reply);
  }
  const parsed: unknown =
    typeof content === "string" ? (tryParseJson(content) ?? parse(content, { merge: true })) : structuredClone(content);
  if (!isObject(parsed) || !(parsed.openapi ?? parsed.swagger))
    throw new Error("spec: expected an OpenAPI 3 or Swagger 2 document");
  const document = (await dereference(parsed, { resolve: { external: false } })) as Document;
  const declared = resolve(serverOf(document, url), url);
  const base = endpoint === undefined ? declared : resolve(endpoint, url);
  const baseFor = ([own]: readonly Server[] = []): string => {
    const found = own ? resolve(expand(own), endpoint ?? url ?? base) : base;
    if (found === undefined) throw new Error("endpoint: the spec names no server, so give one");
    if (!own || !base || !declared) return found;
    // An `endpoint` stands in for the document's server wherever an operation names that, or its host.
    if (`${found}/`.startsWith(`${declared}/`)) return base + found.slice(declared.length);
    const { origin } = new URL(found);
    return origin === new URL(declared).origin ? new URL(base).origin + found.slice(origin.length) : found;
  };
  return { document, base, baseFor };
}

function resolve(reference: string, from: string | undefined): string | undefined {
  return URL.canParse(reference, from) ? new URL(reference, from).href.replace(/\/$/, "") : undefined;
}

function expand({ url, variables }: Server): string {
  return url.replace(/\{([^{}]+)\}/g, (text, name) => variables?.[name]?.default ?? text);
}

function serverOf({ servers, host, basePath = "/", schemes }: Document, specUrl: string | undefined): string {
  if (servers?.[0]) return expand(servers[0]);
  if (!host) return basePath;
  // Without `schemes`, Swagger means the one by which the spec was fetched.
  if (!schemes?.length) return `${specUrl ? "" : "https:"}//${host}${basePath}`;
  return `${schemes.includes("https") ? "https" : schemes[0]}://${host}${basePath}`;
}
