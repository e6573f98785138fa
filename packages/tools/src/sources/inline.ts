import { resultOf } from "../result.ts";
import { checkArguments } from "../schema.ts";
import type { JsonSchema, SourceTool, ToolContext } from "../tool.ts";

/** A schema of zod or of any library that follows Standard Schema. */
export interface StandardSchema {
  readonly "~standard": {
    validate(value: unknown): Validation | Promise<Validation>;
    readonly jsonSchema?: { input(options: { target: string }): unknown };
  };
}

export interface Validation {
  readonly value?: unknown;
  readonly issues?: readonly { readonly message: string; readonly path?: readonly unknown[] | undefined }[] | undefined;
}

export interface InlineTool {
  readonly description?: string;
  readonly input?: JsonSchema | StandardSchema;
  /** Returns text, bytes or what JSON can hold, or throws. `args` has been checked against `input`. */
  execute(args: never, context: ToolContext): unknown;
}

export function inlineTool(path: string, definition: InlineTool): SourceTool {
  if (!/^\w[\w-]*(\.[\w-]+)+$/.test(path))
    throw new TypeError(`createExecutor: tools["${path}"]: expected a name such as math.add`);
  if (typeof definition?.execute !== "function")
    throw new TypeError(`createExecutor: tools["${path}"].execute: expected a function`);
  const { description = "", input = {} } = definition;
  const standard = "~standard" in input ? input["~standard"] : undefined;
  const schema = (standard ? describe(standard) : input) as JsonSchema;
  return {
    path,
    description,
    input: schema,
    isInline: true,
    async call(args, context) {
      if (!standard) checkArguments(args, schema);
      const { value, issues } = standard ? await standard.validate(args) : { value: args, issues: undefined };
      if (issues)
        throw new Error(
          issues.map(({ path = [], message }) => `${path.join(".") || "arguments"}: ${message}`).join("; "),
        );
      return resultOf(await definition.execute(value as never, context));
    },
  };
}

/** A schema that JSON Schema cannot express still validates; only its help is poorer. */
function describe({ jsonSchema }: StandardSchema["~standard"]): unknown {
  try {
    return jsonSchema?.input({ target: "draft-07" }) ?? {};
  } catch {
    return {};
  }
}
