import type { BetaRunnableTool } from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import { bind, createTools, type ShellTool, settingFor, type ToolsOptions } from "../create-tools.ts";
import type { AgentShell } from "../tool.ts";
import { textEditorTool } from "../tools/text-editor.ts";

/** One of the tools that Claude knows by its type. As JSON it is `{ type, name }`. */
export interface AnthropicTool<Type extends string, Name extends string> {
  readonly type: Type;
  readonly name: Name;
  readonly parse: (input: unknown) => unknown;
  /** It rejects if the call has failed, with the text of a `tool_result` that has `is_error`. */
  readonly run: (input: unknown, context?: { readonly signal?: AbortSignal | null | undefined }) => Promise<string>;
}

export type AnthropicTools = [
  bash: AnthropicTool<"bash_20250124", "bash">,
  editor: AnthropicTool<"text_editor_20250728", "str_replace_based_edit_tool">,
];

/** The `tools` of `toolRunner` or `messages.create`. They take no description, so put `describeBash` in the system prompt. */
export function createAnthropicTools(shell: AgentShell, options?: Omit<ToolsOptions, "instructions">): AnthropicTools {
  const editor = bind(textEditorTool, settingFor(shell, options));
  const tools: AnthropicTools = [
    { type: "bash_20250124", name: "bash", ...runnable(createTools(shell, options).bash) },
    { type: "text_editor_20250728", name: "str_replace_based_edit_tool", ...runnable(editor) },
  ];
  return tools satisfies BetaRunnableTool[];
}

function runnable({ call }: ShellTool): Pick<AnthropicTool<string, string>, "parse" | "run"> {
  return {
    parse: (input) => input,
    async run(input, context) {
      const { text, failed } = await call(input, { signal: context?.signal ?? undefined });
      if (failed) throw new Error(text);
      return text;
    },
  };
}
