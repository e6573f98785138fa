import * as z from "zod";

/** The JSON Schema of a tool's input. */
export type ObjectSchema = {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required?: string[];
  additionalProperties?: false;
};

/**
 * A schema with only the keywords that every provider takes. One that dislikes a pattern refuses the whole request, and
 * the tool checks its input in any case.
 */
export function portableSchema(schema: z.ZodType): ObjectSchema {
  const { $schema: _, ...portable } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      delete jsonSchema.pattern;
      delete jsonSchema.propertyNames;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return portable as ObjectSchema;
}
