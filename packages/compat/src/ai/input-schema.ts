import type { InputSchema as StandardSchema } from "@x/agents";
import { standardSchema } from "@x/agents/internal";

/** A JSON Schema in which every property is required text, as the strict modes of providers like it. */
export type ObjectSchema = {
  type: "object";
  properties: Record<string, { type: "string"; description: string }>;
  required: string[];
  additionalProperties: false;
};

export type InputSchema<Input> = StandardSchema<Input, ObjectSchema>;

/** The schema of an object of strings, from the description of each. */
export function textFields<Name extends string>(
  fields: Readonly<Record<Name, string>>,
): InputSchema<Record<Name, string>> {
  const names = Object.keys(fields) as Name[];
  const json: ObjectSchema = {
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, { type: "string", description: fields[name] }])),
    required: names,
    additionalProperties: false,
  };
  return standardSchema<Record<Name, string>, ObjectSchema>(json, (given) => {
    const value = (typeof given === "object" ? { ...given } : {}) as Record<Name, string>;
    const faults = [
      ...names.filter((name) => typeof value[name] !== "string").map((name) => `${name}: expected a string`),
      ...Object.keys(value)
        .filter((name) => !Object.hasOwn(fields, name))
        .map((name) => `${name}: there is no such parameter`),
    ];
    return faults.length > 0 ? { issues: faults.map((message) => ({ message })) } : { value };
  });
}
