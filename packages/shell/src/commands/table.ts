import { allUtilities } from "@x/builtins/all";
import { htmlToMarkdown, xan, yq } from "@x/data";
import { shellCommands } from "@x/interpreter";
import { type CommandTable, commandTable, type LazyCommand } from "@x/kernel";
import { networkCommands } from "@x/net";

const languages: readonly LazyCommand[] = [
  { name: "awk", summary: "scan text for patterns and process it", load: async () => (await import("@x/awk")).awk },
  { name: "gawk", summary: "scan text for patterns and process it", load: async () => (await import("@x/awk")).gawk },
  { name: "jq", summary: "transform JSON with a filter", load: async () => (await import("@x/jq")).jq },
];

let stock: CommandTable | undefined;

/** The commands that a shell has unless it is told otherwise. */
export function stockCommands(): CommandTable {
  stock ??= commandTable([
    ...allUtilities,
    ...languages,
    yq,
    xan,
    htmlToMarkdown,
    ...networkCommands,
    ...shellCommands,
  ]);
  return stock;
}
