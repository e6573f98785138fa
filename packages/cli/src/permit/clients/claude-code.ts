import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Action } from "@x/permit";
import { check, z } from "@x/schema";
import { commandsLike } from "./commands.ts";
import { requestsTo } from "./hosts.ts";
import { parseJsonc } from "./jsonc.ts";
import { anyCommand, anyFile, type Files, leftOut, otherTool, type RuleFormat, type Translation } from "./rules.ts";

const list = z.optional(z.array(z.string()));
const permissions = z.object({
  allow: list,
  ask: list,
  deny: list,
  additionalDirectories: list,
  defaultMode: z.optional(z.string()),
});
const settings = z.object({ permissions: z.optional(permissions) });

const accessOfTool = new Map<string, Files["access"]>([
  ...["Read", "Glob", "Grep"].map((tool) => [tool, "read"] as const),
  ...["Edit", "Write", "MultiEdit", "NotebookEdit"].map((tool) => [tool, "write"] as const),
]);
const unmatchedInMode = new Map<string | undefined, Action>([
  ["bypassPermissions", "allow"],
  ["dontAsk", "deny"],
]);

/** `settings.json` and its kin. A deny comes first, then an ask, then an allow, whichever file each is in. */
export const claudeCode: RuleFormat = {
  unmatched: "ask",
  read({ path, text }) {
    const { permissions = {} } = check(settings, parseJsonc(text), "settings");
    const directory = dirname(path);
    const isOfProject = basename(directory) === ".claude" && directory !== join(homedir(), ".claude");
    const origin = isOfProject ? dirname(directory) : directory;
    const rules = (["allow", "ask", "deny"] as const).flatMap((action) =>
      (permissions[action] ?? []).map((text) => ({ text, action, ...translate(text.trim(), action, origin) })),
    );
    const directories = (permissions.additionalDirectories ?? []).map((text) => ({
      text,
      action: "allow" as const,
      ...leftOut("only --mount shows scripts another directory"),
    }));
    const planning = { text: "defaultMode: plan", action: "deny" as const, subjects: [anyFile("write")] };
    return {
      rules: [...rules, ...directories, ...(permissions.defaultMode === "plan" ? [planning] : [])],
      unmatched: unmatchedInMode.get(permissions.defaultMode),
    };
  },
};

function translate(rule: string, action: Action, origin: string): Translation {
  const [, tool, specifier = ""] = /^([^()]+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  if (tool === undefined) throw new SyntaxError(`${rule}: expected TOOL or TOOL(PATTERN)`);
  const access = accessOfTool.get(tool);
  if (specifier === "" || specifier === "*") return wholeTool(tool, action);
  if (access) return filesLike(specifier, access, action, origin);
  if (tool === "WebFetch") return requestsTo(specifier.replace(/^domain:/, ""), action);
  if (tool !== "Bash") return otherTool;
  if (/^(run_in_background|timeout|description|dangerouslyDisableSandbox)\s*:(?!\*$)/.test(specifier))
    return leftOut("it is about an argument of the client's own tool");
  return commandsLike(specifier.replace(/:\*$/, " *").replace(/\\([()])/g, "$1"), action);
}

function wholeTool(pattern: string, action: Action): Translation {
  const { length } = pattern.split("*", 1)[0]!;
  const names = (tool: string): boolean =>
    tool === pattern || (action !== "allow" && pattern.includes("*") && tool.startsWith(pattern.slice(0, length)));
  const subjects = [
    ...(names("Bash") ? [anyCommand] : []),
    ...(names("Read") ? [anyFile("read")] : []),
    ...(names("Edit") || names("Write") ? [anyFile("write")] : []),
  ];
  return subjects.length > 0 ? { subjects, isWholeTool: true } : otherTool;
}

/** A pattern is one of `.gitignore`'s, after a start that says where it begins. `origin` is where `/` does. */
function filesLike(pattern: string, access: Files["access"], action: Action, origin: string): Translation {
  if (pattern.startsWith("!")) return leftOut("a rule cannot have exceptions");
  const [, start = "", rest = ""] = /^(\/\/|\/|~(?:\/|$)|\.\/)?(.*?)\/*$/s.exec(pattern)!;
  const base = start === "//" ? "/" : start === "/" ? origin : start.startsWith("~") ? homedir() : undefined;
  const isAtAnyDepth = base === undefined && /^(?!\.\.?(\/|$))[^/]+(\/\*\*)?$/.test(rest);
  const glob = join(isAtAnyDepth ? "**" : ".", rest, rest.endsWith("/**") ? "" : "**");
  // What may not be read may not be edited either.
  const accesses = access === "read" && action === "deny" ? (["read", "write"] as const) : [access];
  return { subjects: accesses.map((one) => ({ kind: "files", access: one, base, glob })) };
}
