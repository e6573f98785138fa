import { join } from "node:path";
import { dummyKey, type Subject } from "../subject.ts";

interface Request {
  readonly tools?: readonly { readonly functionDeclarations?: readonly { readonly name: string }[] }[];
  readonly contents: readonly { readonly parts: readonly { readonly functionResponse?: unknown }[] }[];
}

export const gemini: Subject<Request> = {
  name: "gemini",
  package: "@google/gemini-cli@0.72.0",
  ownTools: ["run_shell_command", "read_file", "write_file", "replace", "grep_search", "glob", "list_directory"],
  writes: "staged",

  start: ({ modules, project, url, prompt }) => ({
    argv: [process.execPath, join(modules, "@google/gemini-cli/bundle/gemini.js"), "--prompt", prompt],
    env: {
      GEMINI_API_KEY: dummyKey,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_TELEMETRY_ENABLED: "false",
      METADATA_SERVER_DETECTION: "none",
    },
    files: {
      ".gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }),
      ".gemini/policies/mine.toml": `
        [[rule]]
        toolName = "run_shell_command"
        commandPrefix = "touch"
        decision = "ask_user"
        priority = 100`,
      ".gemini/settings.json": JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
        model: { name: "gemini-2.5-pro" },
        // It would download one.
        tools: { useRipgrep: false },
      }),
    },
  }),

  hear: ({ tools = [], contents }) => ({
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    result: JSON.stringify(contents.at(-1)?.parts.find((part) => part.functionResponse) ?? ""),
  }),

  say(call, id) {
    const part = call ? { functionCall: { id, name: `mcp_nacre_${call.tool}`, args: call.input } } : { text: "Done." };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};
