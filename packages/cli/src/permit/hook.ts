import { resolve } from "node:path";
import { text as readText } from "node:stream/consumers";
import { check, z } from "@x/schema";
import { causeOf, Failure } from "../failure.ts";
import { text, toggle } from "../flags/declare.ts";
import { readJson } from "../json-file.ts";
import { tell, write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { findRoot } from "../workspace/layout.ts";
import { findHarm } from "./harmless.ts";
import { choosePolicy, policyFlags } from "./policy.ts";

const event = z.object({
  hook_event_name: z.optional(z.string()),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
  cwd: z.optional(z.string()),
});

const approval = {
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "allow",
    permissionDecisionReason: "nacre: it only reads files of the project",
  },
};

/** Any other argument of the tool might ask for more than a run, as `dangerouslyDisableSandbox` does. */
const plainArguments = ["command", "description", "timeout"];

export const hook = defineSubcommand({
  usage: ["hook [FLAG...]"],
  description: `Reads a PreToolUse event of Claude Code's from standard input. If it is a call of Bash that is certain only
to read files of the project, it prints an approval. Otherwise it prints nothing, and the client decides as usual.`,
  flags: {
    root: text(["--root"], "DIR", "the project; the default is $CLAUDE_PROJECT_DIR, or else the event's directory"),
    ...policyFlags,
    explain: toggle(["--explain"], "say on stderr why a call is not approved"),
  },

  async run(flags, operands, launch) {
    try {
      if (operands.length > 0 || launch.streams.stdin.isTTY) throw new Error("hook reads an event from standard input");
      const given = readJson("standard input", { text: (await readText(launch.streams.stdin)).trim() });
      const { hook_event_name = "PreToolUse", tool_name, tool_input, cwd = launch.cwd } = check(event, given, "event");
      const { command } = tool_input;
      if (hook_event_name !== "PreToolUse" || tool_name !== "Bash" || typeof command !== "string") return 0;
      const extra = Object.keys(tool_input).find(
        (name) => !plainArguments.includes(name) && tool_input[name] !== false,
      );
      const harm =
        extra === undefined
          ? await findHarm(command, {
              project: findRoot(flags.root ?? (process.env.CLAUDE_PROJECT_DIR || cwd), launch.cwd),
              cwd: resolve(launch.cwd, cwd),
              policy: await choosePolicy(flags, launch),
              unblock: flags.unblock,
            })
          : `the call has ${extra}`;
      if (harm === undefined) await write(launch.streams.stdout, `${JSON.stringify(approval)}\n`);
      else if (flags.explain) await tell(launch, `not approved: ${harm.replace(/\p{Cc}/gu, "?")}`);
      return 0;
    } catch (error) {
      // The usual status of 2 would make the client block the call.
      throw new Failure(causeOf(error), 1);
    }
  },
});
