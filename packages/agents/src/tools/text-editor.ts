import * as z from "zod";
import { pageOf } from "../files/page.ts";
import { insertInFile } from "../files/replace.ts";
import { locate, pathInput, readText, wellFormed } from "../files/text.ts";
import { shorten } from "../output/shorten.ts";
import { defineTool, type FileCall, type Tool, type ToolResult } from "../tool.ts";
import { editFileTool, writeFileTool } from "./files.ts";

/** Anthropic's text editor, whose schema is part of the model. */
export const textEditorTool: Tool<FileCall> = defineTool({
  name: "str_replace_based_edit_tool",
  description: "Views, creates and edits files.",
  input: {
    command: z.enum(["view", "create", "str_replace", "insert"]),
    path: pathInput,
    view_range: z.tuple([z.int().min(1), z.int().min(-1)]).optional(),
    file_text: z.string().optional(),
    old_str: z.string().optional(),
    new_str: z.string().optional(),
    insert_line: z.int().min(0).optional(),
    insert_text: z.string().optional(),
  },
  async run(input, call) {
    const { command, path, view_range, new_str } = input;
    const required = <Name extends keyof typeof input>(name: Name): NonNullable<(typeof input)[Name]> => {
      const value = input[name];
      if (value === undefined) throw new Error(`\`${command}\` needs \`${name}\``);
      return value;
    };
    switch (command) {
      case "view":
        return view(path, view_range, call);
      case "create":
        return writeFileTool.run({ path, content: required("file_text") }, call);
      case "str_replace":
        return editFileTool.run({ path, old_string: required("old_str"), new_string: new_str ?? "" }, call);
      case "insert":
        await insertInFile(path, required("insert_line"), new_str ?? required("insert_text"), call);
        return { text: `Inserted the text after line ${input.insert_line} of ${path}.` };
    }
  },
});

/** A file with the numbers of its lines, or two levels of a directory without what is hidden. */
async function view(path: string, [offset, last] = [1, -1], call: FileCall): Promise<ToolResult> {
  if (last !== -1 && last < offset) throw new Error("`view_range` is [first, last], where -1 is the last line");
  const place = locate(path, call.root);
  const found = await call.shell.withFiles(
    async (files, exec) =>
      (await files.stat(place)).type === "directory"
        ? exec(["find", "-H", place, "-mindepth", "1", "-maxdepth", "2", "-name", ".*", "-prune", "-o", "-print"])
        : readText(files, place),
    { signal: call.signal },
  );
  if (typeof found !== "string") return { text: await shorten(found.stdout + found.stderr || "[no files]", call) };
  const lines = found === "" ? [] : found.split(/(?<=\n)/);
  const numbered = lines.map((line, index) => `${String(index + 1).padStart(6)}\t${line}`).join("");
  const limit = last === -1 ? undefined : last - offset + 1;
  const goOn = (line: number): string => `view_range [${line}, -1]`;
  return { text: wellFormed(pageOf(numbered, { offset, limit, goOn }, call.room)) };
}
