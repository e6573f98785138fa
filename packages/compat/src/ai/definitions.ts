import type { ToolsOptions } from "@x/agents";
import type { Shell } from "@x/shell";
import type { ObjectSchema } from "./input-schema.ts";
import { createTools, type ShellTool } from "./tools.ts";

/** A tool for any client. As JSON it is `{ name, description, inputSchema }`. */
export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: ObjectSchema;
  /** Checks what the model sent, and runs the tool. The message of a rejection is meant for the model. */
  call(input: unknown, options?: { readonly signal?: AbortSignal }): Promise<object>;
}

/** The tools of `createTools`, with plain JSON Schemas. */
export function toolDefinitions(shell: Shell, options?: ToolsOptions): ToolDefinition[] {
  const { bash, readFile, writeFile } = createTools(shell, options);
  return [define("bash", bash), define("readFile", readFile), define("writeFile", writeFile)];
}

function define<Input>(name: string, { description, inputSchema, execute }: ShellTool<Input, object>): ToolDefinition {
  const { jsonSchema, validate } = inputSchema["~standard"];
  return {
    name,
    description,
    inputSchema: jsonSchema.input(),
    async call(input, options) {
      const checked = validate(input);
      if (checked.issues) throw new TypeError(`${name}: ${checked.issues.map(({ message }) => message).join("; ")}`);
      return execute(checked.value, { abortSignal: options?.signal });
    },
  };
}
