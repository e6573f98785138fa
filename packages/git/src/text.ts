import type { Process } from "@x/kernel";

export function asLines(lines: readonly string[], end = "\n"): string {
  return lines.map((line) => line + end).join("");
}

export function isBinary(content: Uint8Array): boolean {
  return content.subarray(0, 8000).includes(0);
}

export function columnsOf(process: Process): number {
  return Number(process.env.get("COLUMNS")) || 80;
}
