import {
  buildClientSchema,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLOutputType,
  getIntrospectionQuery,
  getNamedType,
  getNullableType,
  type IntrospectionQuery,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
  isUnionType,
  Kind,
  parse,
  print,
} from "graphql";
import { stringifyJson, tryParseJson } from "../json.ts";
import { jsonLine, type Result } from "../result.ts";
import { checkArguments, isObject } from "../schema.ts";
import type { JsonSchema, SourceTool, ToolArguments, Toolset } from "../tool.ts";
import { failureOf, type Reply, send, textOf } from "./http.ts";
import type { GraphQlSource } from "./source.ts";

type Field = GraphQLField<unknown, unknown>;

export async function openGraphQl(source: GraphQlSource): Promise<Toolset> {
  const reply = await post(source, getIntrospectionQuery(), {});
  const { data } = envelopeOf(reply, false);
  if (!isObject(data)) throw failureOf(reply);
  const schema = buildClientSchema(data as unknown as IntrospectionQuery);
  const roots = { query: schema.getQueryType(), mutation: schema.getMutationType() };
  return {
    tools: Object.entries(roots).flatMap(([operation, root]) =>
      Object.values(root?.getFields() ?? {}).map((field) => toolFor(source, operation, field)),
    ),
  };
}

function post(
  { endpoint, headers }: GraphQlSource,
  query: string,
  variables: ToolArguments,
  signal?: AbortSignal,
): Promise<Reply> {
  const init = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: stringifyJson({ query, variables }),
  };
  return send(endpoint, signal ? { ...init, signal } : init, headers);
}

function toolFor(source: GraphQlSource, operation: string, field: Field): SourceTool {
  const selector = field.args.some(({ name }) => name === "select") ? "_select" : "select";
  const properties = Object.fromEntries(
    field.args.map(({ name, type, description }) => [
      name,
      { ...schemaOf(type), description: description ?? undefined },
    ]),
  );
  const selection = { type: "string", description: "the fields to return, such as 'id owner { name }'" };
  const input: JsonSchema = {
    type: "object",
    properties: isLeafType(getNamedType(field.type)) ? properties : { ...properties, [selector]: selection },
    required: field.args.filter(isRequiredArgument).map(({ name }) => name),
    additionalProperties: false,
  };
  const call: SourceTool["call"] = async (args, { signal }) => {
    checkArguments(args, input);
    const { [selector]: select, ...variables } = args;
    const used = field.args.filter(({ name }) => Object.hasOwn(variables, name));
    const list = (write: (argument: Field["args"][number]) => string): string =>
      used.length > 0 ? `(${used.map(write).join(", ")})` : "";
    const fields = typeof select === "string" ? parseSelection(select) : selectAll(field.type, source.depth ?? 2);
    const query = `${operation}${list(({ name, type }) => `$${name}: ${type}`)} { ${field.name}${list(({ name }) => `${name}: $${name}`)} ${fields} }`;
    return resultFrom(await post(source, query, variables, signal));
  };
  return { path: `${source.name}.${operation}.${field.name}`, description: field.description ?? "", input, call };
}

function envelopeOf(reply: Reply, decimals: boolean): { status: number; data: unknown; errors: unknown } {
  const body = tryParseJson(textOf(reply), { decimals });
  if (!isObject(body) || !("data" in body || "errors" in body)) throw failureOf(reply);
  return { status: reply.status, data: body.data ?? null, errors: body.errors ?? null };
}

/** Errors fail the command, which still prints whatever data came with them. */
function resultFrom(reply: Reply): Result {
  const envelope = envelopeOf(reply, true);
  const messages = [envelope.errors ?? []]
    .flat()
    .map((error) => (isObject(error) && typeof error.message === "string" ? error.message : stringifyJson(error)));
  const failure =
    messages.length > 0 ? messages.join("; ").slice(0, 2000) : reply.ok ? undefined : `HTTP ${reply.status}`;
  return { failure, output: () => jsonLine(envelope), value: () => envelopeOf(reply, false) };
}

/** Only the parsed selection is sent, so that the caller's text cannot close it and start another field or operation. */
function parseSelection(text: string): string {
  const [definition, ...others] = parse(/^\s*\{/.test(text) ? text : `{${text}\n}`, { maxTokens: 5000 }).definitions;
  if (definition?.kind !== Kind.OPERATION_DEFINITION || others.length > 0)
    throw new Error("select must be one selection of fields");
  return print(definition.selectionSet);
}

/** Every field that needs no argument, to `depth` levels of objects. */
function selectAll(type: GraphQLOutputType, depth: number): string {
  const named = getNamedType(type);
  if (isLeafType(named)) return "";
  if (isUnionType(named)) return "{ __typename }";
  const fields = Object.values(named.getFields()).filter(
    (field) => !field.args.some(isRequiredArgument) && (depth > 1 || isLeafType(getNamedType(field.type))),
  );
  return `{ ${fields.map((field) => `${field.name} ${selectAll(field.type, depth - 1)}`).join(" ") || "__typename"} }`;
}

const scalarTypes: ReadonlyMap<string, JsonSchema["type"]> = new Map<string, JsonSchema["type"]>([
  ["Int", "integer"],
  ["Float", "number"],
  ["Boolean", "boolean"],
  ["String", "string"],
  ["ID", ["string", "integer"]],
]);

function schemaOf(inputType: GraphQLInputType): JsonSchema {
  const type = getNullableType(inputType);
  if (isListType(type)) return { type: "array", items: schemaOf(type.ofType) };
  if (isEnumType(type)) return { type: "string", enum: type.getValues().map(({ name }) => name) };
  return { type: isInputObjectType(type) ? "object" : scalarTypes.get(getNamedType(type).name) };
}
