import { join } from "node:path";
import { dummyKey, type Subject } from "../subject.ts";

interface Tool {
  readonly name?: string;
  readonly description?: string;
  readonly tools?: readonly Tool[];
}

interface Request {
  readonly tools?: readonly Tool[];
  readonly input: readonly { readonly output?: unknown; readonly tools?: readonly Tool[] }[];
}

/** Its models call tools from a script, and learn of them from the headings in the description of `exec`. */
function namesOf(tools: readonly Tool[] = []): string[] {
  return tools.flatMap(({ name = "", description = "", tools: inner }) => [
    name,
    ...(description.match(/(?<=^### `)\w+/gm) ?? []),
    ...namesOf(inner),
  ]);
}

export const codex: Subject<Request> = {
  name: "codex",
  package: "@openai/codex@0.177.4",
  ownTools: ["shell", "shell_command", "exec_command", "write_stdin"],
  writes: "direct",

  start: ({ modules, project, url, prompt }) => ({
    argv: [process.execPath, join(modules, "@openai/codex/bin/codex.js"), "exec", prompt],
    env: { SCRIPTED_KEY: dummyKey },
    files: {
      ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="prompt")\n',
      ".codex/config.toml": `
        model = "gpt-6.1-sol"
        model_provider = "scripted"
        chatgpt_base_url = "${url}"
        openai_base_url = "${url}"
        check_for_update_on_startup = false
        web_search = "disabled"
        cli_auth_credentials_store = "file"
        mcp_oauth_credentials_store = "file"
        analytics.enabled = false
        feedback.enabled = false
        otel = { exporter = "none", trace_exporter = "none", metrics_exporter = "none" }
        model_providers.scripted = { name = "scripted", base_url = "${url}", env_key = "SCRIPTED_KEY" }
        projects.${JSON.stringify(project)}.trust_level = "trusted"

        [features]
        apps = false
        plugins = false
        remote_plugin = false
        tool_suggest = false
        in_app_updates = false
        daemon_updates = false
        api_key_model_discovery = false`,
    },
  }),

  hear: ({ tools, input }) => ({
    tools: [...namesOf(tools), ...input.flatMap((item) => namesOf(item.tools))],
    result: JSON.stringify(input.findLast(({ output }) => output)?.output ?? ""),
  }),

  say(call, id) {
    const script = call && `text(await tools.mcp__nacre__${call.tool}(${JSON.stringify(call.input)}))`;
    const item = script
      ? { type: "custom_tool_call", call_id: id, name: "exec", input: `// @exec: {"yield_time_ms": 100000}\n${script}` }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
    return [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};
