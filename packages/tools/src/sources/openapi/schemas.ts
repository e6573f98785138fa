import type { JsonSchema } from "../../tool.ts";

/** A schema and all that `allOf` joins to it, at any depth. References may lead in a circle. */
function partsOf(schema: JsonSchema): JsonSchema[] {
  const parts = new Set([schema]);
  for (const part of parts) for (const inner of part.allOf ?? []) parts.add(inner);
  return [...parts];
}

/** One schema that says, of its own level, what this one and its `allOf` say together. */
export function flatten(schema: JsonSchema): JsonSchema {
  const parts = partsOf(schema);
  if (parts.length === 1) return schema;
  const { allOf: _, ...merged }: JsonSchema = Object.assign({}, ...parts.toReversed());
  const properties = new Map<string, JsonSchema>();
  for (const [name, property] of parts.flatMap((part) => Object.entries(part.properties ?? {}))) {
    const earlier = properties.get(name);
    properties.set(name, earlier ? { allOf: [earlier, property] } : property);
  }
  if (properties.size === 0) return merged;
  const required = parts.flatMap((part) => (Array.isArray(part.required) ? part.required : []));
  return { ...merged, properties: Object.fromEntries(properties), required };
}

/** A parameter's schema as a tool shows it, with each version's way of declaring a file made `format: binary`. */
export function toInput(given: JsonSchema, isPart: boolean): JsonSchema {
  const describe = (schema: JsonSchema): JsonSchema => {
    const { type, contentMediaType, contentEncoding } = schema;
    const isFile = type === "file" || schema.format === "binary" || (contentMediaType && !contentEncoding);
    if (isPart && isFile) return { ...schema, type: "string", format: "binary" };
    // A part with no type may be a file or anything else.
    if (isPart && !(type ?? schema.properties ?? schema.items ?? schema.enum)) return { ...schema, format: "binary" };
    // Elsewhere there is no place for a file's bytes.
    return schema.format === "binary" ? { ...schema, format: undefined } : schema;
  };
  const schema = describe(flatten(given));
  return schema.items ? { ...schema, items: describe(flatten(schema.items)) } : schema;
}
