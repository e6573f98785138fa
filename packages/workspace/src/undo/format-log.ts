import { escapeControls } from "@x/review/listing";
import type { LoggedCall } from "./calls.ts";

const most = { script: 5, changes: 10, width: 200 };

/** Calls for a person or a model to read, newest first. With `all`, nothing is cut. */
export function formatLog(calls: readonly LoggedCall[], all = false): string {
  const cut = (lines: readonly string[], count: number): readonly string[] => {
    if (all) return lines;
    const shown = lines
      .slice(0, count)
      .map((line) => (line.length > most.width ? `${line.slice(0, most.width)}…` : line));
    return lines.length > count ? [...shown, `… and ${lines.length - count} more`] : shown;
  };
  const format = ({ id, time, script, status, changes, lost }: LoggedCall): string => {
    // Swedish is the locale that writes local time as ISO 8601 does.
    const heading = `call ${id}  ${new Date(time).toLocaleString("sv")}${status === "new" ? "" : `  (${status})`}`;
    const lines = [
      ...cut(escapeControls(script.trim()).split("\n"), most.script).map((line) => `$ ${line}`),
      ...cut(changes, most.changes),
      ...cut(lost, most.changes).map((path) => `cannot be restored: ${path}`),
    ];
    return `${heading}\n${lines.map((line) => `  ${line}\n`).join("")}`;
  };
  return calls.toReversed().map(format).join("\n");
}
