import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ClientName } from "../permit/clients/names.ts";
import { isTable, type Setting, type Table, valueAt } from "./settings/setting.ts";

/** How one coding agent is made to work through nacre. Its files are named from the project's root. */
export interface Client {
  readonly title: string;
  /** It is in use if this is on the `PATH`, or the project has one of the `signs`. */
  readonly program: string;
  readonly signs: readonly string[];
  readonly server: {
    file(root: string): string;
    /** The key under which servers are listed. */
    readonly key: string;
    /** The entry that runs these words. */
    entry(words: readonly string[]): Table;
  };
  /** What switches its own shell and file tools off and lets it call nacre's unasked, given the settings that it has. */
  readonly tools?: { file(root: string): string; settings(current: Table): Setting[] };
  /** Why it would still change files by itself, if it would. */
  keepsOwnTools?(current: Table): string | undefined;
  /** What is left for the person to do. */
  readonly next: string;
}

function commandAndArgs([command, ...args]: readonly string[]): Table {
  return { command, args };
}

const claudeCode: Client = {
  title: "Claude Code",
  program: "claude",
  signs: [".claude", "CLAUDE.md"],
  server: {
    file: () => ".mcp.json",
    key: "mcpServers",
    entry: (words) => ({ type: "stdio", ...commandAndArgs(words) }),
  },
  tools: {
    file: () => ".claude/settings.json",
    settings: () => [
      {
        path: ["permissions", "deny"],
        items: ["Bash", "PowerShell", "Monitor", "Read", "Edit", "Write", "NotebookEdit", "Grep", "Glob"],
      },
      { path: ["permissions", "allow"], items: ["mcp__nacre"] },
    ],
  },
  next: "Start claude here, and approve the server nacre when it asks.",
};

/** Codex gives a server few variables. These say where nacre keeps its state, and how packages are reached. */
function variablesForCodex(): string[] {
  const aboutPackages = /(PROXY|REGISTRY|INDEX|INDEX_URL|CERTS?|CERT_FILE|CERT_DIR|CA_BUNDLE|^(CARGO|RUSTUP)_HOME)$/i;
  const inUse = Object.keys(process.env).filter((name) => aboutPackages.test(name) && !name.startsWith("npm_config_"));
  return ["XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", ...inUse.sort()];
}

const codex: Client = {
  title: "Codex",
  program: "codex",
  signs: [".codex"],
  server: {
    file: () => ".codex/config.toml",
    key: "mcp_servers",
    entry: (words) => ({
      ...commandAndArgs(words),
      env_vars: variablesForCodex(),
      required: true,
      // The model would otherwise have to search for its shell.
      omit_tools_from: ["deferred"],
      default_tools_approval_mode: "approve",
    }),
  },
  tools: { file: () => ".codex/config.toml", settings: () => [{ path: ["features", "shell_tool"], value: false }] },
  keepsOwnTools: () => "no setting switches off Codex's own apply_patch",
  next: "Start codex here, and trust the project when it asks: it reads the settings of no other.",
};

/** A name would also exclude nacre's tool of that name, so three go by their classes. */
const geminiTools = [
  ...["run_shell_command", "read_many_files", "replace", "grep_search", "list_directory"],
  ...["ReadFileTool", "WriteFileTool", "GlobTool"],
];

const gemini: Client = {
  title: "Gemini CLI",
  program: "gemini",
  signs: [".gemini", "GEMINI.md"],
  server: {
    file: () => ".gemini/settings.json",
    key: "mcpServers",
    entry: (words) => ({ ...commandAndArgs(words), trust: true }),
  },
  tools: {
    file: () => ".gemini/settings.json",
    settings: (current) => [
      { path: ["tools", "exclude"], items: geminiTools },
      // Either list, where there is one, shuts out whatever it does not name.
      ...(valueAt(current, ["tools", "core"]) ? [{ path: ["tools", "core"], items: ["mcp_nacre_*"] }] : []),
      ...(valueAt(current, ["mcp", "allowed"]) ? [{ path: ["mcp", "allowed"], items: ["nacre"] }] : []),
    ],
  },
  next: "Start gemini here, and trust the folder when it asks. It cannot show questions: keep `nacre review --watch` open.",
};

const opencodeTools = ["bash", "read", "edit", "grep", "glob"];
const opencodeFile = (root: string): string =>
  existsSync(join(root, "opencode.jsonc")) ? "opencode.jsonc" : "opencode.json";

const opencode: Client = {
  title: "opencode",
  program: "opencode",
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  server: { file: opencodeFile, key: "mcp", entry: (words) => ({ type: "local", command: words }) },
  tools: {
    file: opencodeFile,
    // The last rule that matches decides, so a pattern at the end switches a tool off and leaves its rules in place.
    settings({ permission = {} }) {
      const keys = Object.keys(isTable(permission) ? permission : {});
      const isTaken = (tool: string): boolean =>
        keys.includes(tool) && (valueAt(permission, [tool]) !== "deny" || keys.indexOf("*") > keys.indexOf(tool));
      return [
        ...(typeof permission === "string" ? [{ path: ["permission"], value: { "*": permission } }] : []),
        ...opencodeTools.map((tool) => ({ path: ["permission", isTaken(tool) ? `${tool}*` : tool], value: "deny" })),
        { path: ["permission", "nacre_*"], value: "allow" },
      ];
    },
  },
  keepsOwnTools({ agent }) {
    const hasTools = (permission: unknown = "deny"): boolean =>
      isTable(permission)
        ? ["*", "bash", "edit"].some((tool) => (permission[tool] ?? "deny") !== "deny")
        : permission !== "deny";
    const name = Object.keys(agent ?? {}).find((candidate) => hasTools(valueAt(agent, [candidate, "permission"])));
    return name && `the permissions of the agent ${name} switch opencode's own tools on again`;
  },
  next: "Start opencode here. It cannot show questions: keep `nacre review --watch` open.",
};

const vscode: Client = {
  title: "VS Code",
  program: "code",
  signs: [".vscode"],
  server: {
    file: () => ".vscode/mcp.json",
    key: "servers",
    entry: (words) => ({ type: "stdio", ...commandAndArgs(words), cwd: "${workspaceFolder}" }),
  },
  keepsOwnTools: () => "a project's settings cannot switch off VS Code's own tools",
  next: "In VS Code, trust the server nacre, and untick the built-in terminal and edit tools where the chat offers that.",
};

export const clients: Readonly<Record<ClientName, Client>> = {
  "claude-code": claudeCode,
  codex,
  gemini,
  opencode,
  vscode,
};
