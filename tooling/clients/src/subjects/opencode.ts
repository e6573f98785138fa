import { join } from "node:path";
import { dummyKey, type Subject } from "../subject.ts";

interface Request {
  readonly tools?: readonly { readonly function: { readonly name: string } }[];
  readonly messages: readonly { readonly role: string; readonly content: unknown }[];
}

const switches = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "EXTERNAL_SKILLS", "CLAUDE_CODE"];

export const opencode: Subject<Request> = {
  name: "opencode",
  package: "opencode-ai@1.19.5",
  ownTools: ["bash", "read", "edit", "write", "apply_patch", "grep", "glob"],
  writes: "staged",

  start: ({ modules, url, prompt }) => ({
    // The package's own launcher is made by an install script, which would run it outside the namespace.
    argv: [join(modules, `opencode-linux-${process.arch}/bin/opencode`), "run", prompt],
    env: {
      ...Object.fromEntries(switches.map((name) => [`OPENCODE_DISABLE_${name}`, "true"])),
      OPENCODE_PURE: "true",
      OPENCODE_MODELS_URL: url,
      npm_config_registry: url,
    },
    files: {
      // Without these it downloads its library for plugins, and ripgrep.
      ".config/opencode/node_modules/.keep": "",
      ".config/opencode/package-lock.json": JSON.stringify({
        packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } },
      }),
      ".cache/opencode/bin/rg": "",
      ".config/opencode/opencode.json": JSON.stringify({
        autoupdate: false,
        share: "disabled",
        enabled_providers: ["scripted"],
        model: "scripted/model",
        small_model: "scripted/model",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: url, apiKey: dummyKey },
            models: { model: {} },
          },
        },
        permission: { bash: { "touch *": "ask" } },
      }),
    },
  }),

  hear: ({ tools = [], messages }) => ({
    tools: tools.map((tool) => tool.function.name),
    result: JSON.stringify(messages.findLast(({ role }) => role === "tool")?.content ?? ""),
  }),

  say(call, id) {
    const invocation = call && { name: `nacre_${call.tool}`, arguments: JSON.stringify(call.input) };
    const delta = call
      ? { tool_calls: [{ index: 0, id, type: "function", function: invocation }] }
      : { content: "Done." };
    return [{ id, choices: [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }] }];
  },
};
