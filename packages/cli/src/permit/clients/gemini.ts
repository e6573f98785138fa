import { homedir } from "node:os";
import { join } from "node:path";
import { isWithin } from "@x/kernel";
import type { Action } from "@x/permit";
import { check, z } from "@x/schema";
import { parse as parseToml } from "smol-toml";
import { commandsLike, commandsWhose } from "./commands.ts";
import { parseJsonc } from "./jsonc.ts";
import {
  anyCommand,
  anyFile,
  type ClientFile,
  type ClientRule,
  leftOut,
  otherTool,
  type RuleFormat,
  type Subject,
  type Translation,
  withoutCondition,
} from "./rules.ts";

const words = z.optional(z.union([z.string(), z.array(z.string())]));
const text = z.optional(z.string());
const rule = z.object({
  toolName: words,
  mcpName: text,
  subagent: text,
  toolAnnotations: z.optional(z.unknown()),
  commandPrefix: words,
  commandRegex: text,
  argsPattern: text,
  decision: z.enum(["allow", "ask_user", "deny"]),
  priority: z.optional(z.number()),
  modes: z.optional(z.array(z.string())),
  interactive: z.optional(z.boolean()),
  denyMessage: text,
  deny_message: text,
});
const policy = z.object({ rule: z.array(rule) });
const names = z.optional(z.array(z.string()));
const settings = z.object({ tools: z.optional(z.object({ allowed: names, exclude: names, core: names })) });

type Written = ReturnType<typeof rule.parse>;

const shellTool = "run_shell_command";
const subjectOfTool = new Map<string, Subject>([
  [shellTool, anyCommand],
  ["ShellTool", anyCommand],
  ["read_file", anyFile("read")],
  ["read_many_files", anyFile("read")],
  ["write_file", anyFile("write")],
  ["replace", anyFile("write")],
]);
const userTier = 4;

/** Policies in TOML, and the lists of tools in `settings.json`. The highest priority of the highest tier decides. */
export const gemini: RuleFormat = {
  unmatched: "ask",
  read: (file) => ({ rules: /\.toml$/i.test(file.path) ? readPolicy(file) : readSettings(file) }),
};

function readPolicy({ path, text }: ClientFile): ClientRule[] {
  const isAdministrators = /^\/(etc\/gemini-cli|Library\/Application Support\/GeminiCli)\//.test(path);
  const tier = userTier + (isAdministrators ? 1 : isWithin(path, join(homedir(), ".gemini")) ? 0 : -1);
  const tables = parseToml(text);
  return check(policy, Object.keys(tables).length > 0 ? tables : { rule: [] }, "policy").rule.map((written) => {
    const { toolName, mcpName, commandPrefix, commandRegex, argsPattern, decision, priority = 0 } = written;
    const action = decision === "ask_user" ? "ask" : decision;
    const condition = commandPrefix ?? commandRegex ?? argsPattern;
    return {
      text: `${[mcpName, toolName].filter(Boolean).join(" ") || "*"}${condition === undefined ? "" : `(${condition})`}`,
      action,
      rank: tier + priority / 1000,
      reason: written.denyMessage ?? written.deny_message,
      ...translate(written, action),
    };
  });
}

function translate(written: Written, action: Action): Translation {
  const { toolName = "*", mcpName, subagent, toolAnnotations, modes = [], interactive } = written;
  if (mcpName !== undefined || toolAnnotations !== undefined) return otherTool;
  if ((modes.length > 0 && !modes.includes("default")) || interactive === false)
    return leftOut("it is for another mode than the default one");
  const tools = [toolName].flat().flatMap((name) => (name === "*" ? [...subjectOfTool.keys()] : name));
  const subjects = [...new Set(tools.flatMap((name) => subjectOfTool.get(name) ?? []))];
  if (subjects.length === 0) return otherTool;
  const translation = narrow(subjects, written, action);
  return subagent === undefined
    ? translation
    : withoutCondition(action, translation.subjects, "nacre cannot tell one subagent from another");
}

/** Gemini tests its patterns on a call's arguments as JSON, so the same is done here. */
function narrow(
  subjects: Subject[],
  { commandPrefix, commandRegex, argsPattern }: Written,
  action: Action,
): Translation {
  if (commandPrefix !== undefined) return startingWith([commandPrefix].flat(), action);
  const source = commandRegex === undefined ? argsPattern : `"command":"${commandRegex}`;
  if (source === undefined) return { subjects, isWholeTool: true };
  if (/content|_string|instruction|dir_path|description|is_background|include/.test(argsPattern ?? ""))
    return withoutCondition(action, subjects, "it looks at arguments that only the client's own tools have");
  const pattern = new RegExp(source);
  const fits = (field: string) => (value: string) => pattern.test(JSON.stringify({ [field]: value }));
  // An anchor never matches inside the JSON, but whoever forbids with one means the command's ends.
  const meant = action === "allow" || commandRegex === undefined ? undefined : new RegExp(`^(?:${commandRegex})`);
  return {
    subjects: subjects.flatMap((subject) => {
      if (subject.kind !== "files") return commandsWhose((one) => fits("command")(one) || !!meant?.test(one), action);
      return commandRegex === undefined ? { ...subject, when: (paths) => paths.some(fits("file_path")) } : [];
    }),
  };
}

function startingWith(prefixes: readonly string[], action: Action): Translation {
  const parts = prefixes.map((prefix) =>
    action === "allow" && prefix.includes("*")
      ? leftOut("a star in a prefix is no wildcard")
      : commandsLike(`${prefix.trim()} *`.trim(), action),
  );
  return { subjects: parts.flatMap(({ subjects }) => subjects), note: parts.find(({ note }) => note)?.note };
}

/** `tools.core` lists the only commands that there may be, which is no leave to run them unasked. */
function readSettings({ text }: ClientFile): ClientRule[] {
  const { allowed = [], exclude = [], core = [] } = check(settings, parseJsonc(text), "settings").tools ?? {};
  const rules = (entries: readonly string[], action: Action, priority: number): ClientRule[] =>
    entries.map((entry) => {
      const [, toolName = entry, commandPrefix] = /^(\w+)\((.*)\)$/s.exec(entry) ?? [];
      const written = { toolName, commandPrefix, decision: "deny" } as const;
      return { text: entry, action, rank: userTier + priority, ...translate(written, action) };
    });
  const only = core.filter((entry) => /^(run_shell_command|ShellTool)\b/.test(entry));
  const isLimited = only.length > 0 && only.every((entry) => entry.includes("("));
  const limits = isLimited ? [...rules([shellTool], "deny", 0.24), ...rules(only, "ask", 0.25)] : [];
  // A tool that is excluded whole is gone, whatever a policy of any tier allows.
  const exclusions = exclude.flatMap((entry) => rules([entry], "deny", entry.includes("(") ? 0.4 : 2));
  return [...limits, ...rules(allowed, "allow", 0.3), ...exclusions];
}
