import { posix } from "node:path";
import { counted } from "@x/review/listing";
import * as z from "zod";
import type { Settings } from "../config/settings.ts";
import { characterLimit, countLines, endLine } from "./output.ts";
import { defineTool, type Tool } from "./tool.ts";

const pathInput = z
  .string()
  .regex(/^[^\0]+$/, "expected a path")
  .describe("Absolute, or from the project's root");

/** Not normalised, since `..` after a link is the filesystem's to resolve. */
function locate(path: string, { root }: Settings): string {
  return path.startsWith("/") ? path : `${root}/${path}`;
}

export function readFileTool(settings: Settings): Tool {
  const { maxOutputLines } = settings;
  return defineTool({
    name: "read_file",
    description: `Reads a text file as bash sees it, staged changes included: up to ${maxOutputLines} lines at a time.`,
    annotations: { readOnlyHint: true, openWorldHint: false },
    input: {
      path: pathInput,
      offset: z.int().min(1).default(1).describe("The first line to give"),
      limit: z.int().min(1).optional().describe("How many lines"),
    },
    async run({ path, offset, limit = maxOutputLines }, { shell, caller: { signal } }) {
      const text = await shell.withFiles(({ readFile }) => readFile(locate(path, settings)), { signal });
      if (text.includes("\0")) throw new Error(`${path} is not text; look at it with \`file\` or \`xxd\` in bash`);
      if (text === "") return { text: "[the file is empty]" };
      const total = countLines(text);
      if (offset > total) throw new Error(`${path} has only ${counted(total, "line")}`);
      return { text: pageOf(text, offset, Math.min(limit, maxOutputLines), characterLimit(maxOutputLines)) };
    },
  });
}

function pageOf(text: string, offset: number, limit: number, room: number): string {
  const lines = text.split(/(?<=\n)/);
  let page = "";
  let last = offset - 1;
  for (const line of lines.slice(last, last + limit)) {
    if (page.length + line.length > room) break;
    page += line;
    last++;
  }
  if (page === "") {
    const start = lines[last]!.slice(0, room);
    return `${start}\n[line ${offset} of ${lines.length} is cut after ${room} characters; use \`cut -c\` in bash]`;
  }
  if (last === lines.length) return page;
  return `${endLine(page)}[lines ${offset} to ${last} of ${lines.length}; go on with offset ${last + 1}]`;
}

export function writeFileTool(settings: Settings): Tool {
  const staged = settings.writes === "staged";
  return defineTool({
    name: "write_file",
    description: `Makes or replaces a file, and its parents.${staged ? " The write is staged until `apply`." : ""}`,
    annotations: { destructiveHint: !staged, idempotentHint: true, openWorldHint: false },
    input: { path: pathInput, content: z.string().describe("All of the file's text") },
    async run({ path, content }, { shell, caller: { signal } }) {
      const place = locate(path, settings);
      await shell.withFiles(
        async ({ makeDirectory, writeFile }) => {
          await makeDirectory(posix.dirname(place), { recursive: true });
          await writeFile(place, content);
        },
        { signal },
      );
      return { text: `Wrote ${counted(Buffer.byteLength(content), "byte")} to ${place}.` };
    },
  });
}
