import { counted } from "@x/utility";
import { beforeRemarks, countLines, endLine, offsetOfLine, type Room, startOf } from "../output/room.ts";

export interface PageRequest {
  /** The first line, from 1. */
  readonly offset: number;
  readonly limit?: number | undefined;
  /** Says how to ask for the page that starts at this line. */
  readonly goOn: (line: number) => string;
}

/** As many of the lines as fit, and a remark if there are more. */
export function pageOf(text: string, { offset, limit = Infinity, goOn }: PageRequest, room: Room): string {
  if (text === "") return "[the file is empty]";
  const total = countLines(text);
  if (offset > total) throw new Error(`the file has only ${counted(total, "line")}`);
  const from = offsetOfLine(text, offset);
  const page = startOf(text.slice(from), beforeRemarks({ ...room, lines: Math.min(limit, room.lines) }));
  if (from + page.length === text.length) return page;
  if (page !== endLine(page))
    return `${page}\n[line ${offset} of ${total} is cut after ${page.length} characters; use \`cut -c\` in bash]`;
  const last = offset + countLines(page) - 1;
  return `${page}[lines ${offset} to ${last} of ${total}; go on with ${goOn(last + 1)}]`;
}
