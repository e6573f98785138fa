import { byteLength } from "@x/kernel";
import { counted } from "@x/utility";
import * as z from "zod";
import { pageOf } from "../files/page.ts";
import { listLines, replaceInFile } from "../files/replace.ts";
import { filePathInput, locate, readText, wellFormed, writeWithParents } from "../files/text.ts";
import { defineTool, type FileCall, type Tool } from "../tool.ts";

export const readFileTool: Tool<FileCall> = defineTool({
  name: "read_file",
  description: "Reads a text file as bash sees it. A long file comes a page at a time.",
  input: {
    path: filePathInput,
    offset: z.int().min(0).optional().describe("The first line to give, counted from 1"),
    limit: z.int().min(1).optional().describe("How many lines"),
  },
  async run({ path, offset, limit }, { shell, root, room, signal }) {
    const text = await shell.withFiles((files) => readText(files, locate(path, root)), { signal });
    return { text: wellFormed(pageOf(text, { offset: offset || 1, limit, goOn: (line) => `offset ${line}` }, room)) };
  },
});

export const writeFileTool: Tool<FileCall> = defineTool({
  name: "write_file",
  description: "Makes or replaces a file, and makes its missing parents.",
  input: { path: filePathInput, content: z.string().describe("All of the file's text") },
  async run({ path, content }, { shell, root, signal }) {
    const place = locate(path, root);
    await shell.withFiles((files) => writeWithParents(files, place, content), { signal });
    return { text: `Wrote ${counted(byteLength(content), "byte")} to ${place}.` };
  },
});

export const editFileTool: Tool<FileCall> = defineTool({
  name: "edit_file",
  description:
    "Replaces text in a file. The old text must match exactly, white space included, and in one place only, unless " +
    "`replace_all` is set. The file keeps its line ends and every other byte.",
  input: {
    path: filePathInput,
    old_string: z.string().describe("The text to replace, with enough around it to be unique"),
    new_string: z.string().describe("What to put in its place"),
    replace_all: z.boolean().optional().describe("Replace every occurrence"),
  },
  async run({ path, old_string: oldText, new_string: newText, replace_all: all }, call) {
    const lines = await replaceInFile(path, { oldText, newText, all }, call);
    return { text: `Replaced ${counted(lines.length, "occurrence")} in ${path}, at line ${listLines(lines)}.` };
  },
});
