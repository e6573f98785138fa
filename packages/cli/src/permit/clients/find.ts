import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findRepository } from "@x/workspace/internal";
import { readPermitFiles } from "../files.ts";
import { type CarriedRules, carryOver } from "./carry.ts";
import type { ClientName } from "./names.ts";

/** Where a client keeps rules, weakest first: the user's own, those in each directory down to the project, the machine's. */
function placesOf(client: ClientName, directories: readonly string[]): string[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, XDG_CONFIG_HOME } = process.env;
  const home = homedir();
  const isMac = process.platform === "darwin";
  const config = XDG_CONFIG_HOME || join(home, ".config");
  const support = "/Library/Application Support";
  const inProject = (...names: string[]): string[] =>
    directories.flatMap((directory) => names.map((name) => join(directory, name)));
  const opencodeFiles = ["opencode.json", "opencode.jsonc"];
  return {
    "claude-code": [
      join(CLAUDE_CONFIG_DIR || join(home, ".claude"), "settings.json"),
      ...inProject(".claude/settings.json", ".claude/settings.local.json"),
      join(isMac ? `${support}/ClaudeCode` : "/etc/claude-code", "managed-settings.json"),
    ],
    codex: [join(CODEX_HOME || join(home, ".codex"), "rules"), ...inProject(".codex/rules")],
    gemini: [
      ...[join(home, ".gemini/settings.json"), join(home, ".gemini/policies")],
      ...inProject(".gemini/settings.json", ".gemini/policies"),
      join(isMac ? `${support}/GeminiCli` : "/etc/gemini-cli", "policies"),
    ],
    opencode: [
      ...opencodeFiles.map((name) => join(config, "opencode", name)),
      ...inProject(...opencodeFiles),
      ...inProject(...opencodeFiles.map((name) => `.opencode/${name}`)),
    ],
    vscode: [join(isMac ? home + support : config, "Code/User/settings.json"), ...inProject(".vscode/settings.json")],
  }[client];
}

export interface FoundRules extends CarriedRules {
  /** There are none unless one of them has a rule, or a mode, for the server to hold. */
  readonly files: readonly string[];
}

/** Finds a client's permission files for a project, and reads them as a server would. */
export async function findRules(client: ClientName, project: string): Promise<FoundRules> {
  const { top = project, prefix = "" } = (await findRepository(project)) ?? {};
  const steps = prefix.split("/").filter(Boolean);
  const directories = [top, ...steps.map((_, index) => join(top, ...steps.slice(0, index + 1)))];
  const files = [...new Set(placesOf(client, directories))].filter(
    (path) =>
      existsSync(path) && (statSync(path).isFile() || readdirSync(path).some((name) => /\.(rules|toml)$/.test(name))),
  );
  const rules = carryOver(readPermitFiles(files, project), { replacesTools: true });
  return { ...rules, files: rules.count > 0 || rules.unmatched === "deny" ? files : [] };
}
