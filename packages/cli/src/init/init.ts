import { existsSync } from "node:fs";
import { join } from "node:path";
import { unifiedDiff } from "@x/diff";
import { Budget, runTaskSync } from "@x/kernel";
import { escapeControls } from "@x/review/listing";
import { Failure } from "../failure.ts";
import { toggle } from "../flags/declare.ts";
import { LineEditor } from "../interactive/line-editor.ts";
import type { Launch } from "../launch.ts";
import { isTooWide } from "../mcp/project.ts";
import { write } from "../output.ts";
import { type ClientName, clientNames } from "../permit/clients/names.ts";
import { bubblewrapFlag } from "../programs/flags.ts";
import { presentationFor, print } from "../review/show.ts";
import { defineSubcommand } from "../subcommand.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { findRoot } from "../workspace/layout.ts";
import { clients } from "./clients.ts";
import { type Edit, Installation, type Plan } from "./installation.ts";
import { examine, isOnPath } from "./setup.ts";

export const init = defineSubcommand({
  usage: ["init [CLIENT...] [FLAG...]"],
  description: `Makes a coding agent work through nacre in this project. It shows what it will write, and asks first.
A CLIENT is one of ${clientNames.join(", ")}. Without any, it offers those that it finds.`,
  flags: {
    yes: toggle(["-y", "--yes"], "write without asking"),
    remove: toggle(["--remove"], "take nacre out of the client's settings again"),
    write: toggle(["--write"], "have writes go straight to the disk, with undo, even where they could be staged"),
    root: workspaceFlags.root,
    bubblewrap: bubblewrapFlag,
  },
  operands: "names",

  async run(flags, operands, launch) {
    if (flags.remove && flags.write) throw new Failure("--write cannot go with --remove");
    const root = findRoot(flags.root, launch.cwd);
    if (isTooWide(root)) throw new Failure(`${root} holds far more than a project; run nacre init in one`);
    const names = operands.length > 0 ? [...new Set(operands)].map(toName) : findClients(root, flags.remove);
    const installations = names.map((name) => new Installation(name, root));
    const ground = flags.remove ? undefined : await examine(root, flags.bubblewrap);
    const editor = new LineEditor(launch);
    const say = (line: string) => write(launch.streams.stdout, `${line}\n`);
    let declined = 0;
    for (const [index, installation] of installations.entries()) {
      const { title, next } = clients[names[index]!];
      const plan = ground ? await installation.toAdd(ground, flags.write) : installation.toRemove();
      await show(`${index > 0 ? "\n" : ""}${title}`, plan, launch);
      if (plan.edits.length === 0) {
        if (!ground) plan.carryOut();
        await say(ground ? "It is set up already." : "nacre is not in its settings.");
      } else if (
        flags.yes ||
        (await editor.confirm(`\nChange ${plan.edits.map(({ file }) => file.name).join(" and ")}?`))
      ) {
        plan.carryOut();
        await say(ground ? `Done. ${next}` : "Done.");
      } else {
        declined++;
        await say(`Nothing was written.${launch.streams.stdin.isTTY ? "" : " Give --yes to write without asking."}`);
      }
    }
    return declined === installations.length ? 1 : 0;
  },
});

function toName(word: string): ClientName {
  const name = clientNames.find((candidate) => candidate === word);
  if (!name) throw new Failure(`init ${word}: expected one of ${clientNames.join(", ")}`);
  return name;
}

function findClients(root: string, toRemove: boolean): ClientName[] {
  const found = clientNames.filter((name) => {
    if (toRemove) return new Installation(name, root).hasTraces;
    const { program, signs } = clients[name];
    return isOnPath(program) || signs.some((sign) => existsSync(join(root, sign)));
  });
  if (found.length > 0) return found;
  if (toRemove) throw new Failure("nacre is in no client's settings here", 0);
  throw new Failure(`found no coding agent here; name one of ${clientNames.join(", ")}`, 1);
}

async function show(title: string, { reasons, edits }: Plan, launch: Launch): Promise<void> {
  await write(launch.streams.stdout, escapeControls(`${[title, ...reasons].join("\n  ")}\n`));
  const output = escapeControls(edits.map(diffOf).join("").replaceAll("\r\n", "\n"));
  await print({ count: edits.length, output, remarks: [] }, presentationFor(launch, undefined), launch);
}

function diffOf({ file, text }: Edit): string {
  const label = (content: string | undefined): string => (content === undefined ? "/dev/null" : file.name);
  const hunks = runTaskSync(unifiedDiff(file.text ?? "", text ?? "", new Budget()));
  return `\n--- ${label(file.text)}\n+++ ${label(text)}\n${hunks}`;
}
