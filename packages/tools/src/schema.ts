import type { JsonSchema, ToolArguments } from "./tool.ts";

/** The JSON types that a schema allows; none means any. */
export function typesOf(schema: JsonSchema | undefined, depth = 0): string[] {
  if (!schema || depth > 8) return [];
  if (schema.type) return [schema.type].flat();
  const branches = (schema.anyOf ?? schema.oneOf ?? []).map((branch) => typesOf(branch, depth + 1));
  return branches.some((types) => types.length === 0) ? [] : [...new Set(branches.flat())];
}

export function propertiesOf(schema: JsonSchema): Map<string, JsonSchema> {
  return new Map(Object.entries(schema.properties ?? {}));
}

export function isObject(value: unknown): value is ToolArguments {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fitsTypes(value: unknown, types: readonly string[]): boolean {
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return types.length === 0 || types.includes(type) || (types.includes("integer") && Number.isInteger(value));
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
    if (value !== null && !fitsTypes(value, types))
      throw new Error(`the parameter ${name} must be ${types.join(" or ")}`);
  }
}
