import { homedir } from "node:os";
import { escapeGlob } from "@x/pattern";
import type { Action } from "@x/permit";
import { check, z } from "@x/schema";
import { commandsLike } from "./commands.ts";
import { parseJsonc } from "./jsonc.ts";
import { anyCommand, anyFile, type Files, leftOut, otherTool, type RuleFormat, type Translation } from "./rules.ts";

const action = z.enum(["allow", "ask", "deny"]);
const permission = z.optional(z.union([action, z.record(z.string(), z.union([action, z.record(z.string(), action)]))]));
const configuration = z.object({
  permission,
  agent: z.optional(z.record(z.string(), z.object({ permission }))),
  default_agent: z.optional(z.string()),
});

/** `opencode.json`. The last rule that matches decides, and those of the default agent come after the rest. */
export const opencode: RuleFormat = {
  unmatched: "allow",
  read({ text }) {
    const { permission, agent = {}, default_agent = "build" } = check(configuration, parseJsonc(text), "configuration");
    const own = [permission, agent[default_agent]?.permission]
      .flatMap((tools = {}) => Object.entries(typeof tools === "string" ? { "*": tools } : tools))
      .flatMap(([tool, patterns]) =>
        Object.entries(typeof patterns === "string" ? { "*": patterns } : patterns).map(([pattern, action]) => ({
          text: pattern === "*" ? tool : `${tool}: ${pattern}`,
          action,
          ...translate(tool, pattern, action),
        })),
      );
    const others = Object.keys(agent)
      .filter((name) => name !== default_agent && agent[name]!.permission)
      .map((name) => ({
        text: `agent.${name}`,
        action: "ask" as const,
        ...leftOut("nacre cannot tell one agent from another"),
      }));
    return { rules: [...own, ...others], isOrdered: true };
  },
};

function translate(tool: string, pattern: string, action: Action): Translation {
  const [bash, read, edit] = ["bash", "read", "edit"].map(
    (name) => name === tool || (tool.endsWith("*") && name.startsWith(tool.slice(0, -1))),
  );
  if (tool === "external_directory") return leftOut("scripts see no other directory, unless --mount shows it");
  if (!(bash || read || edit)) return otherTool;
  const accesses = [...(read ? (["read"] as const) : []), ...(edit ? (["write"] as const) : [])];
  if (pattern === "*")
    return { subjects: [...(bash ? [anyCommand] : []), ...accesses.map(anyFile)], isWholeTool: true };
  const commands = bash ? commandsLike(pattern, action, "*?") : { subjects: [] };
  return { ...commands, subjects: [...commands.subjects, ...accesses.flatMap((one) => filesLike(pattern, one))] };
}

/** Here a star also matches slashes, so each is either within a name or across names. */
function filesLike(pattern: string, access: Files["access"]): Files[] {
  const [, start, rest = ""] = /^(~\/?|\$HOME\/?|\/|\.\/)?(.*)$/s.exec(pattern)!;
  const base = start === "/" || (!start && rest[0] === "*") ? "/" : start && start !== "./" ? homedir() : undefined;
  const [first = "", ...pieces] = rest.split(/\*+/).map((piece) => piece.split("?").map(escapeGlob).join("?"));
  const globs = pieces.reduce(
    (heads, piece) => heads.flatMap((head) => [`${head}*${piece}`, `${head}*/**/*${piece}`]),
    [first],
  );
  return globs.map((glob) => ({ kind: "files", access, base, glob }));
}
