import { Decimal, tryParseJson } from "./json.ts";
import type { JsonSchema, ToolArguments } from "./tool.ts";

/** The JSON types that a schema allows; none means any. */
export function typesOf(schema: JsonSchema | undefined, depth = 0): string[] {
  if (!schema || depth > 8) return [];
  if (schema.type) return [schema.type, schema.nullable ? "null" : []].flat();
  const joined = schema.allOf?.map((part) => typesOf(part, depth + 1)).find((types) => types.length > 0);
  if (joined) return joined;
  const branches = (schema.anyOf ?? schema.oneOf ?? []).map((branch) => typesOf(branch, depth + 1));
  return branches.some((types) => types.length === 0) ? [] : [...new Set(branches.flat())];
}

export function propertiesOf(schema: JsonSchema): Map<string, JsonSchema> {
  return new Map(Object.entries(schema.properties ?? {}));
}

export function isObject(value: unknown): value is ToolArguments {
  return typeof value === "object" && value !== null && typeOf(value) === "object";
}

export function isBinary(value: unknown): value is Blob | Uint8Array {
  return value instanceof Blob || value instanceof Uint8Array;
}

export function takesFile(schema: JsonSchema | undefined): boolean {
  return schema?.format === "binary";
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (typeof value === "bigint" || value instanceof Decimal) return "number";
  return isBinary(value) ? "file" : typeof value;
}

export function fitsTypes(value: unknown, types: readonly string[]): boolean {
  const isInteger = typeof value === "bigint" || Number.isInteger(value);
  return types.length === 0 || types.includes(typeOf(value)) || (types.includes("integer") && isInteger);
}

/** A caller that has no 64-bit integers gives one as a string of digits. */
export function withLargeIntegers(args: ToolArguments, schema: JsonSchema): ToolArguments {
  const properties = propertiesOf(schema);
  const convert = (name: string, value: unknown): unknown => {
    const types = typesOf(properties.get(name));
    const parsed = typeof value === "string" && !fitsTypes(value, types) ? tryParseJson(value) : undefined;
    return typeof parsed === "bigint" && fitsTypes(parsed, types) ? parsed : value;
  };
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, convert(name, value)]));
}

/** Checks the top level of the arguments. What lies deeper is the tool's own business. */
export function checkArguments(args: ToolArguments, schema: JsonSchema): void {
  const properties = propertiesOf(schema);
  const missing = schema.required?.find((name) => !Object.hasOwn(args, name));
  if (missing !== undefined) throw new Error(`the parameter ${missing} is required`);
  for (const [name, value] of Object.entries(args)) {
    const property = properties.get(name);
    if (!property && schema.additionalProperties === false) {
      throw new Error(
        `there is no parameter ${name}; the parameters are: ${[...properties.keys()].join(", ") || "none"}`,
      );
    }
    const types = typesOf(property);
    if (value !== null && !fitsTypes(value, types) && !(takesFile(property) && isBinary(value)))
      throw new Error(`the parameter ${name} must be ${types.join(" or ")}`);
  }
}
