import type { Form } from "../session/call.ts";
import type { Peer } from "./peer.ts";

type Field = Form["requestedSchema"]["properties"][string];

/** The form as this client can read it. */
export function formFor({ choices }: Peer, form: Form): Form {
  if (choices === "oneOf") return form;
  const fields = Object.entries(form.requestedSchema.properties).map(([name, field]) => [name, withEnum(field)]);
  return { ...form, requestedSchema: { ...form.requestedSchema, properties: Object.fromEntries(fields) } };
}

/** Before 2025-11-25 a choice had neither `oneOf` nor a default. Clients start on the first, so the default goes there. */
function withEnum(field: Field): Field {
  if (!("oneOf" in field)) return field;
  const { oneOf, default: usual, ...rest } = field;
  const choices = oneOf.toSorted((one, other) => Number(other.const === usual) - Number(one.const === usual));
  return { ...rest, enum: choices.map((choice) => choice.const), enumNames: choices.map(({ title }) => title) };
}
