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

/** A Standard Schema that can give its JSON Schema. The AI SDK takes one as it is, so it need not be imported. */
export interface InputSchema<Input, Json = ObjectSchema> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (
      value: unknown,
    ) =>
      | { readonly value: Input; readonly issues?: undefined }
      | { readonly issues: readonly { readonly message: string }[] };
    readonly jsonSchema: { readonly input: () => Json; readonly output: () => Json };
    readonly types?: { readonly input: Input; readonly output: Input };
  };
}

/** Without `validate` it takes anything, for a tool that checks its input itself. Some readers change the JSON, so each gets a copy. */
export function standardSchema<Input, Json>(
  json: Json,
  validate: InputSchema<Input>["~standard"]["validate"] = (value) => ({ value: value as Input }),
): InputSchema<Input, Json> {
  const copy = (): Json => structuredClone(json);
  return { "~standard": { version: 1, vendor: "nacre", validate, jsonSchema: { input: copy, output: copy } } };
}
