import { escapeRegex } from "@x/pattern";
import { check, z } from "@x/schema";
import { commandsStartingWith, commandsWhose } from "./commands.ts";
import { parseJsonc } from "./jsonc.ts";
import { anyCommand, type ClientRule, leftOut, type RuleFormat, type Translation, withoutCondition } from "./rules.ts";

const approval = z.union([
  z.boolean(),
  z.literal(null),
  z.object({ approve: z.boolean(), matchCommandLine: z.optional(z.boolean()) }),
]);
const settings = z.object({
  "chat.tools.terminal.autoApprove": z.optional(z.record(z.string(), approval)),
  "chat.tools.terminal.enableAutoApprove": z.optional(z.boolean()),
  "chat.tools.edits.autoApprove": z.optional(z.record(z.string(), z.boolean())),
});

/** `settings.json`. `false` asks. Among commands it comes before `true`, and among files the last match decides. */
export const vscode: RuleFormat = {
  unmatched: "ask",
  read({ text }) {
    const read = check(settings, parseJsonc(text), "settings");
    const commands = Object.entries(read["chat.tools.terminal.autoApprove"] ?? {}).flatMap(([key, value]) => {
      if (value === null) return [];
      const { approve, matchCommandLine = false } = typeof value === "boolean" ? { approve: value } : value;
      if (approve && read["chat.tools.terminal.enableAutoApprove"] === false) return [];
      const action = approve ? "allow" : "ask";
      return { text: key, action, ...translate(key, action, matchCommandLine) } satisfies ClientRule;
    });
    const edits = Object.entries(read["chat.tools.edits.autoApprove"] ?? {}).map(
      ([pattern, approve], rank): ClientRule => ({
        text: pattern,
        action: approve ? "allow" : "ask",
        rank,
        subjects: withoutBraces(pattern).map((glob) => ({
          kind: "files",
          access: "write",
          base: /^(\/|\*\*\/)/.test(glob) ? "/" : undefined,
          glob: glob.replace(/^\/+/, ""),
        })),
      }),
    );
    return { rules: [...commands, ...edits] };
  },
};

function translate(key: string, action: "allow" | "ask", isWholeLine: boolean): Translation {
  const [, source, flags = ""] = /^\/(.+)\/([dgimsuvy]*)$/.exec(key) ?? [];
  if (isWholeLine && /\\\||[&;`]|\\\(/.test(source ?? escapeRegex(key)))
    return withoutCondition(action, [anyCommand], "it looks at a whole line, and commands are judged one by one");
  if (action === "allow" && isWholeLine && !/^\^.*\$$/.test(source ?? "^$"))
    return leftOut("it looks at a whole line, and commands are judged one by one");
  const prefix = source === undefined ? commandsStartingWith(key.split(/ +/), action) : [];
  if (key === "" || (source === undefined && action === "allow" && key.includes("/"))) return { subjects: prefix };
  const pattern = new RegExp(source ?? `^${escapeRegex(key)}\\b`, flags.replace("g", "").replace("y", ""));
  return { subjects: [...prefix, ...commandsWhose((text) => pattern.test(text), action)] };
}

function withoutBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices?.split(",").flatMap((choice) => withoutBraces(before + choice + after)) ?? [glob];
}
