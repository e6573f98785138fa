import { propertiesOf, takesFile } from "../../schema.ts";
import type { JsonSchema } from "../../tool.ts";
import { isJsonType } from "../http.ts";
import type { Document, Encoding, MediaType, Operation, Parameter, Serialization } from "./document.ts";
import { flatten, toInput } from "./schemas.ts";
import type { Style } from "./styles.ts";

const formType = "application/x-www-form-urlencoded";
const jsonType = "application/json";

/** One of a tool's arguments, and where in the request it goes. A `field` is one property of the body. */
export interface Slot {
  readonly name: string;
  readonly in: "path" | "query" | "header" | "cookie" | "body" | "field";
  readonly required: boolean;
  readonly schema: JsonSchema;
  readonly style: Style;
}

export interface Body {
  readonly type: string;
  /** How the fields of a form are written, where the spec says. */
  readonly encoding: ReadonlyMap<string, Encoding>;
}

/** What an operation's declarations come to, whichever version they were written in. */
export interface Route {
  readonly method: string;
  readonly template: string;
  /** By the name of the argument. */
  readonly slots: ReadonlyMap<string, Slot>;
  readonly body: Body | undefined;
}

const collectionStyles: Readonly<Record<string, string>> = {
  ssv: "spaceDelimited",
  pipes: "pipeDelimited",
  tsv: "tabDelimited",
};

export const isMultipart = (type: string): boolean => /^multipart\//i.test(type);
export const isForm = (type: string): boolean => type.toLowerCase().startsWith(formType);

export function routeOf(document: Document, method: string, template: string, operation: Operation): Route {
  const listed = [...(document.paths![template]!.parameters ?? []), ...(operation.parameters ?? [])];
  // One that lies in another file has no name here.
  const named = listed.filter(({ name }) => name !== undefined);
  const parameters = [...new Map(named.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter])).values()];
  const { body, slots: inBody = [] } =
    (document.swagger ? swaggerBody(document, operation, parameters) : bodyOf(operation)) ?? {};
  const outside = parameters.filter((parameter) => parameter.in !== "body" && parameter.in !== "formData");
  const all = [...outside.map((parameter) => slotOf(parameter, document, false)), ...inBody];
  // Arguments that share a name are all told apart by their place, so that none is taken for another.
  const collides = ({ name }: Slot): boolean => all.filter((other) => other.name === name).length > 1;
  const slots = new Map(
    all.map((slot) => [collides(slot) ? `${slot.in === "field" ? "body" : slot.in}_${slot.name}` : slot.name, slot]),
  );
  return { method: method.toUpperCase(), template, slots, body };
}

export function styleOf(
  name: string,
  { style, explode, allowReserved }: Serialization,
  usual: "form" | "simple",
): Style {
  return { name, style: style ?? usual, explode: explode ?? (style ?? usual) === "form", allowReserved };
}

function serializationOf({ collectionFormat = "csv" }: Parameter): Serialization {
  return { style: collectionStyles[collectionFormat], explode: collectionFormat === "multi" };
}

function slotOf(parameter: Parameter, { swagger }: Document, isPart: boolean): Slot {
  const { name, in: place, required, description, type, format, items, default: fallback, enum: choices } = parameter;
  const [mediaType, media] = Object.entries(parameter.content ?? {})[0] ?? [];
  const schema = parameter.schema ?? media?.schema ?? { type, format, items, default: fallback, enum: choices };
  const usual = place === "path" || place === "header" ? "simple" : "form";
  // OpenAPI 3 says that a declaration of these three is ignored.
  const isIgnored = !swagger && place === "header" && /^(accept|content-type|authorization)$/i.test(name);
  return {
    name,
    in: place === "formData" ? "field" : place,
    required: place === "path" || (required === true && !isIgnored),
    schema: { ...toInput(schema, isPart), ...(description && { description }) },
    style: { ...styleOf(name, swagger ? serializationOf(parameter) : parameter, usual), mediaType },
  };
}

function preferred(types: readonly string[]): string | undefined {
  return (
    types.find((type) => type === jsonType) ??
    types.find(isJsonType) ??
    types.find(isForm) ??
    types.find(isMultipart) ??
    types[0]
  );
}

interface BodyAndSlots {
  readonly body: Body;
  readonly slots: readonly Slot[];
}

function bodyOf({ requestBody }: Operation): BodyAndSlots | undefined {
  if (!requestBody) return undefined;
  const { content = {}, required = false } = requestBody;
  const type = preferred(Object.keys(content)) ?? jsonType;
  return describeBody(type, content[type] ?? {}, required);
}

function swaggerBody(
  document: Document,
  operation: Operation,
  parameters: readonly Parameter[],
): BodyAndSlots | undefined {
  const types = operation.consumes ?? document.consumes ?? [];
  const whole = parameters.find((parameter) => parameter.in === "body");
  if (whole) return describeBody(preferred(types) ?? jsonType, whole, whole.required ?? false);
  const fields = parameters.filter((parameter) => parameter.in === "formData");
  if (fields.length === 0) return undefined;
  const inParts = fields.some(({ type }) => type === "file") || (types.some(isMultipart) && !types.some(isForm));
  const encoding = new Map(fields.map((field) => [field.name, serializationOf(field)]));
  const body = { type: inParts ? "multipart/form-data" : formType, encoding };
  return { body, slots: fields.map((field) => slotOf(field, document, inParts)) };
}

/** A body with named properties gives one argument for each. Any other is the one argument `body`. */
function describeBody(
  declared: string,
  { schema: given = {}, encoding = {} }: MediaType,
  required: boolean,
): BodyAndSlots {
  const schema = flatten(given);
  const isStructured = schema.properties !== undefined || schema.type === "object" || schema.type === "array";
  const type = /^(\*|application)\/\*$/.test(declared) && isStructured ? jsonType : declared.replace("*+json", "json");
  const body = { type, encoding: new Map(Object.entries(encoding)) };
  const slot = (name: string, place: Slot["in"], input: JsonSchema, isRequired: boolean): Slot => ({
    name,
    in: place,
    required: isRequired,
    schema: input,
    style: styleOf(name, {}, "form"),
  });
  if (!isJsonType(type) && !isForm(type) && !isMultipart(type)) {
    const isText = schema.type === "string" && schema.format !== "binary" && !schema.contentMediaType;
    const input = { type: "string", format: isText ? undefined : "binary", description: schema.description ?? type };
    return { body, slots: [slot("body", "body", input, required)] };
  }
  const fields = propertiesOf(schema);
  // A file can be given only as an argument of its own.
  const hasFile = [...fields.values()].some((field) => takesFile(toInput(field, isMultipart(type))));
  if (fields.size === 0 || (given.additionalProperties && !hasFile))
    return { body, slots: [slot("body", "body", toInput(schema, false), required)] };
  for (const [name, field] of (schema.oneOf ?? schema.anyOf ?? []).flatMap((branch) => [
    ...propertiesOf(flatten(branch)),
  ]))
    if (!fields.has(name)) fields.set(name, field);
  const slots = [...fields].map(([name, field]) => {
    const input = toInput(field, isMultipart(type));
    // What is read-only is required only of a response.
    return slot(name, "field", input, required && !input.readOnly && (schema.required?.includes(name) ?? false));
  });
  return { body, slots };
}
