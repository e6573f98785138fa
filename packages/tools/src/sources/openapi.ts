import { checkArguments, isObject, propertiesOf } from "../schema.ts";
import { claimName, type JsonSchema, type Tool, type ToolArguments, type Toolset, toSegment } from "../tool.ts";
import { failureOf, send } from "./http.ts";
import { loadDocument, type Operation, type Parameter } from "./openapi-document.ts";
import type { OpenApiSource } from "./source.ts";

const methods = ["get", "put", "post", "delete", "patch", "head", "options"];
const formType = "application/x-www-form-urlencoded";

/** One of a tool's arguments, and where in the request it goes. A `field` is one property of the body. */
interface Slot extends Omit<Parameter, "in"> {
  readonly in: Parameter["in"] | "field";
}

interface Route {
  readonly method: string;
  readonly template: string;
  /** By the name of the argument. */
  readonly slots: ReadonlyMap<string, Slot>;
  readonly bodyType: string | undefined;
}

export async function openOpenApi(source: OpenApiSource): Promise<Toolset> {
  const { document, base } = await loadDocument(source);
  const paths = new Set<string>();
  const tools = Object.entries(document.paths ?? {}).flatMap(([template, item]) =>
    methods.flatMap((method): Tool[] => {
      const operation = item[method];
      if (!operation) return [];
      const route = routeOf(method, template, operation, item.parameters ?? []);
      const group = toSegment(template.split("/").find((segment) => segment && !segment.includes("{")) ?? "root");
      const path = claimName(
        `${source.name}.${group}.${toSegment(operation.operationId ?? derivedName(method, template))}`,
        paths,
      );
      const input = inputOf(route.slots);
      const call: Tool["call"] = async (args, { signal }) => {
        checkArguments(args, input);
        const { url, ...init } = buildRequest(base, route, args);
        const reply = await send(url, { ...init, signal }, source.headers);
        if (!reply.ok) throw failureOf(reply);
        return reply.body === "" ? null : reply.body;
      };
      return [
        {
          path,
          description: operation.summary ?? operation.description ?? `${method.toUpperCase()} ${template}`,
          input,
          call,
        },
      ];
    }),
  );
  return { tools };
}

/** `GET /pets/{id}/toys` is `getPetsByIdToys`. */
function derivedName(method: string, template: string): string {
  const words = template.replaceAll("{", "by/").match(/[A-Za-z\d]+/g) ?? [];
  return method + words.map((word) => word[0]!.toUpperCase() + word.slice(1)).join("");
}

function routeOf(
  method: string,
  template: string,
  { parameters = [], requestBody }: Operation,
  shared: readonly Parameter[],
): Route {
  const declared = [
    ...new Map(
      [...shared, ...parameters].map((parameter) => [`${parameter.in} ${parameter.name}`, parameter]),
    ).values(),
  ];
  const types = Object.keys(requestBody?.content ?? {});
  const contentType =
    types.find((type) => type.includes("json")) ?? types.find((type) => type === formType) ?? types[0];
  if (contentType)
    declared.push({
      name: "body",
      in: "body",
      required: requestBody!.required,
      schema: requestBody!.content![contentType]!.schema,
    });

  const all = declared.flatMap((parameter): Slot[] =>
    parameter.in === "body"
      ? bodySlots(parameter)
      : [{ ...parameter, in: parameter.in === "formData" ? "field" : parameter.in }],
  );
  // Arguments that share a name are all told apart by their place, so that none is taken for another.
  const collides = ({ name }: Slot): boolean => all.filter((other) => other.name === name).length > 1;
  const slots = new Map(
    all.map((slot) => [collides(slot) ? `${slot.in === "field" ? "body" : slot.in}_${slot.name}` : slot.name, slot]),
  );
  const places = declared.map((parameter) => parameter.in);
  const bodyType =
    contentType ?? (places.includes("formData") ? formType : places.includes("body") ? "application/json" : undefined);
  return { method, template, slots, bodyType };
}

/** A body with named properties gives one argument for each. Any other is the one argument `body`. */
function bodySlots({ schema = {}, required }: Parameter): Slot[] {
  const parts = [schema, ...(schema.allOf ?? [])];
  const fields = parts.flatMap((part) => [...propertiesOf(part)]);
  if (fields.length === 0 || schema.additionalProperties) return [{ name: "body", in: "body", required, schema }];
  return fields.map(([name, field]) => ({
    name,
    in: "field",
    schema: field,
    required: required && parts.some((part) => part.required?.includes(name)),
  }));
}

function inputOf(slots: Route["slots"]): JsonSchema {
  const entries = [...slots];
  const describe = ({ schema, type, items, description }: Slot): JsonSchema => ({
    type,
    items,
    description,
    ...schema,
  });
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([name, slot]) => [name, describe(slot)])),
    required: entries.filter(([, slot]) => slot.required || slot.in === "path").map(([name]) => name),
    additionalProperties: false,
  };
}

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

function buildRequest(
  base: string,
  { method, template, slots, bodyType }: Route,
  args: ToolArguments,
): RequestInit & { url: URL } {
  const given = (place: Slot["in"]): [Slot, unknown][] =>
    [...slots].flatMap(([name, slot]) =>
      slot.in === place && Object.hasOwn(args, name) ? [[slot, args[name]] as [Slot, unknown]] : [],
    );
  let path = template;
  for (const [{ name }, value] of given("path"))
    path = path.replaceAll(`{${name}}`, () => encodeURIComponent([value].flat().map(asText).join(",")));
  if (/\/\.\.?(\/|$)/.test(path) || given("path").some(([, value]) => value === ""))
    throw new Error("a path parameter cannot be empty, . or ..");
  const url = new URL(base + path);
  for (const [slot, value] of given("query"))
    for (const [name, text] of queryPairs(slot, value)) url.searchParams.append(name, text);

  const headers = new Headers({ accept: "application/json, */*" });
  for (const [{ name }, value] of given("header")) headers.set(name, asText(value));
  const cookies = given("cookie").map(([{ name }, value]) => `${name}=${encodeURIComponent(asText(value))}`);
  if (cookies.length > 0) headers.set("cookie", cookies.join("; "));
  const whole = [...slots.values()].some((slot) => slot.in === "body");
  const content = whole
    ? given("body")[0]?.[1]
    : Object.fromEntries(given("field").map(([{ name }, value]) => [name, value]));
  const body = bodyType && content !== undefined ? encodeBody(content, bodyType) : undefined;
  if (typeof body === "string") headers.set("content-type", bodyType!);
  return { url, method: method.toUpperCase(), headers, body };
}

function queryPairs({ name, explode, style, collectionFormat, schema }: Slot, value: unknown): [string, string][] {
  if (isObject(value))
    return Object.entries(value).map(([key, item]) => [style === "deepObject" ? `${name}[${key}]` : key, asText(item)]);
  const items = [value].flat().map(asText);
  const repeats = schema ? (explode ?? (style ?? "form") === "form") : collectionFormat === "multi";
  const format = style ?? collectionFormat ?? "";
  const separator = /^(space|ssv)/.test(format) ? " " : format.startsWith("pipe") ? "|" : format === "tsv" ? "\t" : ",";
  return repeats ? items.map((item) => [name, item]) : [[name, items.join(separator)]];
}

function encodeBody(content: unknown, type: string): BodyInit {
  if (type.includes("json")) return JSON.stringify(content);
  if (!isObject(content) || !(type === formType || type.startsWith("multipart/"))) return asText(content);
  const form = type === formType ? new URLSearchParams() : new FormData();
  for (const [name, value] of Object.entries(content))
    for (const item of [value].flat()) form.append(name, asText(item));
  return form;
}
