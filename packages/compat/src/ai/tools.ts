import { byteLength } from "@x/kernel";
import { describeShell, type Shell } from "@x/shell";
import { writeWithParents } from "./files.ts";
import { type InputSchema, textFields } from "./input-schema.ts";

export interface ToolsOptions {
  /** Characters in one stream or file, past which the middle is cut. The default is 30,000. */
  readonly maxOutputLength?: number;
  /** Added to the description of `bash`. */
  readonly instructions?: string;
}

/** A tool in the AI SDK's shape. */
export interface ShellTool<Input, Output> {
  readonly description: string;
  readonly inputSchema: InputSchema<Input>;
  readonly execute: (input: Input, options?: { readonly abortSignal?: AbortSignal | undefined }) => Promise<Output>;
}

export interface BashOutput {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

export type ShellTools = {
  readonly bash: ShellTool<{ command: string }, BashOutput>;
  readonly readFile: ShellTool<{ path: string }, { content: string }>;
  readonly writeFile: ShellTool<{ path: string; content: string }, { bytesWritten: number }>;
};

/** Tools for `generateText` and its kin. All three are bound by the shell's permit and limits. */
export function createTools(
  shell: Shell,
  { maxOutputLength = 30_000, instructions, ...unknown }: ToolsOptions = {},
): ShellTools {
  const [stray] = Object.keys(unknown);
  if (stray !== undefined) throw new TypeError(`createTools: there is no option ${stray}`);
  if (!(maxOutputLength >= 2)) throw new TypeError("createTools: options.maxOutputLength: expected 2 or more");
  const facts = shell.facts();
  const path = `Absolute, or from ${facts.cwd}`;
  const cutting = maxOutputLength < Infinity ? [`Text past ${maxOutputLength} characters is cut in the middle.`] : [];
  return {
    bash: {
      description: describeShell(facts, instructions ? [...cutting, instructions] : cutting),
      inputSchema: textFields({ command: "The script to run" }),
      async execute({ command }, { abortSignal: signal } = {}) {
        const { stdout, stderr, exitCode } = await shell.run(command, { signal });
        return { stdout: cutMiddle(stdout, maxOutputLength), stderr: cutMiddle(stderr, maxOutputLength), exitCode };
      },
    },
    readFile: {
      description: ["Reads a text file, as bash sees it.", ...cutting].join(" "),
      inputSchema: textFields({ path }),
      async execute({ path }, { abortSignal: signal } = {}) {
        const content = await shell.withFiles((files) => files.readFile(path), { signal });
        if (content.includes("\0")) throw new Error(`${path} is not text; look at it with \`file\` or \`xxd\` in bash`);
        return { content: cutMiddle(content, maxOutputLength) };
      },
    },
    writeFile: {
      description: "Makes or replaces a file, and makes its missing parents.",
      inputSchema: textFields({ path, content: "All of the file's text" }),
      async execute({ path, content }, { abortSignal: signal } = {}) {
        await shell.withFiles((files) => writeWithParents(files, path, content), { signal });
        return { bytesWritten: byteLength(content) };
      },
    },
  };
}

function cutMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const half = Math.floor(maxLength / 2);
  const head = text.slice(0, half).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-half).replace(/^[\udc00-\udfff]/, "");
  const cut = text.length - head.length - tail.length;
  return `${head}\n[${cut} characters were cut here; ask for less with grep, head or sed -n]\n${tail}`;
}
