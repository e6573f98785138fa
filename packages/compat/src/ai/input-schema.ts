/** A JSON Schema in which every property is required text, as the strict modes of providers like it. */
export type ObjectSchema = {
  type: "object";
  properties: Record<string, { type: "string"; description: string }>;
  required: string[];
  additionalProperties: false;
};

/** A Standard Schema that can give its JSON Schema. The AI SDK takes one as it is, so it need not be imported. */
export interface InputSchema<Input> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (
      value: unknown,
    ) =>
      | { readonly value: Input; readonly issues?: undefined }
      | { readonly issues: readonly { readonly message: string }[] };
    readonly jsonSchema: { readonly input: () => ObjectSchema; readonly output: () => ObjectSchema };
    readonly types?: { readonly input: Input; readonly output: Input };
  };
}

/** The schema of an object of strings, from the description of each. */
export function textFields<Name extends string>(
  fields: Readonly<Record<Name, string>>,
): InputSchema<Record<Name, string>> {
  const names = Object.keys(fields) as Name[];
  const toJson = (): ObjectSchema => ({
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, { type: "string", description: fields[name] }])),
    required: [...names],
    additionalProperties: false,
  });
  return {
    "~standard": {
      version: 1,
      vendor: "nacre",
      jsonSchema: { input: toJson, output: toJson },
      validate(given) {
        const value = (typeof given === "object" ? { ...given } : {}) as Record<Name, string>;
        const faults = [
          ...names.filter((name) => typeof value[name] !== "string").map((name) => `${name}: expected a string`),
          ...Object.keys(value)
            .filter((name) => !Object.hasOwn(fields, name))
            .map((name) => `${name}: there is no such parameter`),
        ];
        return faults.length > 0 ? { issues: faults.map((message) => ({ message })) } : { value };
      },
    },
  };
}
