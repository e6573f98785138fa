import { printCommand } from "@x/parser";
import type { Job } from "../../shell/jobs.ts";

export function jobText({ node, text = "" }: Job): string {
  return node ? printCommand(node) : text;
}

/** Finds `%1`, `%%`, `%+`, `%-`, `%name` or `%?text`. Text that fits several jobs finds none. */
export function findJob(table: readonly Job[], spec: string): Job | undefined {
  const text = spec.replace(/^%/, "");
  if (text === "" || text === "%" || text === "+") return table.at(-1);
  if (text === "-") return table.at(-2) ?? table.at(-1);
  if (/^\d+$/.test(text)) return table.find(({ id }) => id === Number(text));
  const matching = table.filter((job) =>
    text.startsWith("?") ? jobText(job).includes(text.slice(1)) : jobText(job).startsWith(text),
  );
  return matching.length === 1 ? matching[0] : undefined;
}
