import { takesFile } from "../../schema.ts";
import type { ToolArguments } from "../../tool.ts";
import { type EncodedBody, encodeBody } from "./body.ts";
import type { Route, Slot } from "./route.ts";
import { inline, pairs } from "./styles.ts";

type Given = (place: Slot["in"]) => (readonly [Slot, unknown])[];

/** `reservedCookies` are the embedder's, which an argument must not stand in for. */
export function buildRequest(
  base: string,
  route: Route,
  args: ToolArguments,
  reservedCookies: readonly string[],
): RequestInit & { url: URL } {
  const given: Given = (place) =>
    [...route.slots].flatMap(([name, slot]) =>
      slot.in === place && Object.hasOwn(args, name) && args[name] !== undefined ? [[slot, args[name]] as const] : [],
    );
  const url = new URL(base + fillPath(route.template, given("path")));
  const query = given("query").flatMap(([{ style }, value]) => pairs(value, style));
  url.search = [url.search.slice(1), ...query].filter(Boolean).join("&");

  const headers = new Headers({ accept: "application/json, */*" });
  for (const [{ name, style }, value] of given("header"))
    if (value !== null) headers.set(name, inline(value, style, String));
  const cookies = given("cookie")
    .flatMap(([{ style }, value]) => pairs(value, { ...style, allowReserved: false }))
    .filter((cookie) => !reservedCookies.includes(cookie.split("=", 1)[0]!));
  if (cookies.length > 0) headers.set("cookie", cookies.join("; "));
  const body = buildBody(route, given);
  if (body && (!headers.has("content-type") || body.type.includes("boundary="))) headers.set("content-type", body.type);
  return { url, method: route.method, headers, body: body?.content };
}

function fillPath(template: string, values: ReturnType<Given>): string {
  const path = template.replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const [slot, value] = values.find(([candidate]) => candidate.name === name) ?? [];
    if (!slot) throw new Error(`the spec does not declare the path parameter ${name}, or declares it in another file`);
    const text = inline(value, slot.style);
    if (text === "") throw new Error("a path parameter cannot be empty, . or ..");
    return text;
  });
  if (/\/\.\.?(\/|$)/.test(path)) throw new Error("a path parameter cannot be empty, . or ..");
  return path;
}

function buildBody({ method, slots, body }: Route, given: Given): EncodedBody | undefined {
  if (!body) return undefined;
  const fields = given("field");
  const whole = given("body");
  if (method === "GET" || method === "HEAD") {
    if (fields.length + whole.length === 0) return undefined;
    throw new Error(`a ${method} with a body is not supported`);
  }
  const isWhole = [...slots.values()].some((slot) => slot.in === "body");
  const value = isWhole ? whole[0]?.[1] : Object.fromEntries(fields.map(([{ name }, item]) => [name, item]));
  const files = fields.flatMap(([{ name, schema }]) =>
    [schema, schema.items].some((part) => takesFile(part) && part?.type) ? [name] : [],
  );
  return value === undefined ? undefined : encodeBody(value, body, new Set(files));
}
