import { Budget } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import type { ExecResult } from "@x/shell";
import { counted } from "@x/utility";
import * as z from "zod";
import { locate, pathInput } from "../files/text.ts";
import { beforeRemarks, countLines, endLine, startOf } from "../output/room.ts";
import { defineTool, type FileCall, type Tool, type ToolResult } from "../tool.ts";

const patternInput = z.string().regex(/^[^\0]+$/, "expected a pattern");
const limitInput = z.int().min(1).optional().describe("The most lines to give");

const modeFlags = {
  content: ["--line-number", "--with-filename", "--max-columns=500", "--max-columns-preview"],
  files_with_matches: ["--files-with-matches"],
  count: ["--count", "--with-filename"],
};

export const grepTool: Tool<FileCall> = defineTool({
  name: "grep",
  description:
    "Searches the content of files with ripgrep, as bash sees them, and gives `path:line:text` for each match. " +
    "It skips binary files and what git ignores, unless `path` names them.",
  input: {
    pattern: patternInput.describe("A regular expression, in ripgrep's syntax"),
    path: pathInput.optional().describe("A file or a directory; the default is the project's root"),
    glob: patternInput.optional().describe("Only files that match this, such as *.{ts,tsx}"),
    output_mode: z.enum(["content", "files_with_matches", "count"]).optional().describe("The default is content"),
    ignore_case: z.boolean().optional(),
    context: z.int().min(0).optional().describe("Lines to show before and after each match"),
    multiline: z.boolean().optional().describe("Let a match span lines"),
    limit: limitInput,
  },
  async run({ pattern, path, glob, output_mode = "content", ignore_case, context, multiline, limit }, call) {
    const flags = [
      ...modeFlags[output_mode],
      ...(glob ? [`--glob=${glob}`] : []),
      ...(ignore_case ? ["--ignore-case"] : []),
      ...(context ? [`--context=${context}`] : []),
      ...(multiline ? ["--multiline"] : []),
    ];
    const result = await ripgrep([...flags, "--crlf", `--regexp=${pattern}`], path ?? ".", call);
    return present(result.stdout, result, "[no matches]", limit, call);
  },
});

export const globTool: Tool<FileCall> = defineTool({
  name: "glob",
  description:
    "Finds files by name, as bash sees them. A pattern without a slash matches at any depth. " +
    "It skips what git ignores, unless `path` or the pattern's first directories name it.",
  input: {
    pattern: patternInput.describe("Such as src/**/*.{ts,tsx}"),
    path: pathInput.optional().describe("The directory to look in; the default is the project's root"),
    limit: limitInput,
  },
  async run({ pattern, path = ".", limit }, call) {
    const [, plain = "", rest = ""] = /^((?:[^*?[{\\/]*\/)*)(.*)$/s.exec(pattern)!;
    const directory = locate(plain, path).replace(/\/*$/, "/");
    const exists = () =>
      call.shell.withFiles((files) => files.exists(locate(directory, call.root)), { signal: call.signal });
    if (plain !== "" && !(await exists())) return { text: "[no files]" };
    // ripgrep's own --glob would bring back the ignored files that it matches.
    const result = await ripgrep(["--files"], directory, call);
    const glob = compileGlob(toExtglob(pattern.includes("/") ? rest || "**" : `**/${rest}`), {
      extglob: true,
      pathname: true,
    });
    const start = withoutDots(directory).length;
    const budget = new Budget();
    const lines = result.stdout.split(/(?<=\n)/).filter((line) => line && glob.matches(line.slice(start, -1), budget));
    return present(lines.join(""), result, "[no files]", limit, call);
  },
});

/** `{a,b}` as bash's `@(a|b)`. Parentheses and bars stand for themselves. */
function toExtglob(pattern: string): string {
  let glob = pattern.replace(/\\.|[()|]/gs, (text) => (text.length > 1 ? text : `\\${text}`));
  for (let before = ""; glob !== before; ) {
    before = glob;
    glob = glob.replace(/(?<!\\)\{([^{}]*)\}/g, (_, choices: string) => `@(${choices.replaceAll(",", "|")})`);
  }
  return glob;
}

function withoutDots(paths: string): string {
  return paths.replace(/^(\.\/)+/gm, "");
}

async function ripgrep(flags: readonly string[], path: string, { shell, root, signal }: FileCall): Promise<Found> {
  const argv = [
    "rg",
    "--no-config",
    ...flags,
    "--hidden",
    "--glob=!.git",
    "--sort=path",
    "--",
    path === "-" ? "./-" : path,
  ];
  const { stdout, stderr, exitCode } = await shell.withFiles((_, exec) => exec(argv, { cwd: root }), { signal });
  return { stdout: withoutDots(stdout), stderr, exitCode };
}

type Found = Pick<ExecResult, "stdout" | "stderr" | "exitCode">;

/** A file that could not be read does not fail a search that has found something. */
function present(
  found: string,
  { stderr, exitCode }: Found,
  nothing: string,
  limit = Infinity,
  { room }: FileCall,
): ToolResult {
  if (found === "" && exitCode > 1) return { text: startOf(stderr, room), failed: true };
  const shown = startOf(found, beforeRemarks({ ...room, lines: Math.min(limit, room.lines) }));
  const left = countLines(found) - countLines(shown);
  const more = left > 0 ? `[${counted(left, "more line")}; narrow the search]\n` : "";
  const complaints = endLine(startOf(stderr, { ...room, characters: 400 }));
  return { text: `${endLine(shown || nothing)}${more}${complaints}`.slice(0, -1) };
}
