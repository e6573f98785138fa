import type { Process } from "@x/kernel";

export function asLines(lines: readonly string[], end = "\n"): string {
  return lines.map((line) => line + end).join("");
}

/** Takes off the end what git counts as white space, which is less than `trimEnd` does. */
export function trimLine(line: string): string {
  let end = line.length;
  while (end > 0 && " \t\r\n".includes(line[end - 1]!)) end--;
  return line.slice(0, end);
}

export function isBinary(content: Uint8Array): boolean {
  return content.subarray(0, 8000).includes(0);
}

export function columnsOf(process: Process): number {
  return Number(process.env.get("COLUMNS")) || 80;
}
