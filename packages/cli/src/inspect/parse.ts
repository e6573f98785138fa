import { type Node, parse as parseScript, type Script, walk } from "@x/parser";
import { toggle } from "../flags/declare.ts";
import { write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { findSource, reading, sourceFlags } from "./source.ts";

export const parse = defineSubcommand({
  usage: ["parse [--json] SCRIPT", "parse [--json] -f FILE"],
  description: "Prints a script's syntax tree, each node with its offsets. Nothing runs.",
  flags: { ...sourceFlags, json: toggle(["--json"], "print the whole tree as JSON, with comments") },

  async run(flags, operands, launch) {
    const source = await findSource(flags, operands, launch);
    const script = reading(source, (text) => parseScript(text, { comments: flags.json }));
    await write(launch.streams.stdout, flags.json ? `${JSON.stringify(script)}\n` : outline(script));
    return 0;
  },
});

const leftOut = new Set(["type", "start", "end", "line", "text"]);

function outline(script: Script): string {
  let text = "";
  walk(script, (node, parents) => {
    const heading = [node.type, `${node.start}-${node.end}`, ...detailsOf(node)].join(" ");
    text += `${"  ".repeat(parents.length)}${heading}\n`;
  });
  return text;
}

/** The fields that are not nodes, but for those that are off. */
function detailsOf(node: Node): string[] {
  const fields = Object.entries({ ...node, ...(node.type === "Parameter" && node.operation) });
  return fields.flatMap(([name, value]: [string, unknown]) => {
    const isPlain = typeof value !== "object" || (Array.isArray(value) && typeof value[0] === "string");
    if (leftOut.has(name) || !isPlain || value === false || value === undefined) return [];
    return value === true ? name : `${name}=${JSON.stringify(value)}`;
  });
}
