import { portableSchema, Transcript } from "@x/agents/internal";
import { MemoryFileSystem } from "@x/fs";
import { createToolbox, type Programs, type Toolbox } from "@x/toolbox";
import { clearCall } from "../approval/typed-calls.ts";
import type { Settings } from "../config/settings.ts";
import type { ToolResult } from "../session/call.ts";
import type { Tool, Turn } from "./tool.ts";

/** The toolbox's tools. Each call works on the files of its own session's shell, and so sees what is staged there. */
export function typedTools(settings: Settings, programs: Programs | undefined): Tool[] {
  const { root, ecosystems, sandbox: level, blocklist, unblocked, rtk: proxy, timeoutSecs } = settings;
  const options = { root, ecosystems, level, blocklist, unblocked, proxy, programs, timeoutMs: 1000 * timeoutSecs };
  const toolboxOver = ({ fs, sandbox }: Pick<Turn, "fs" | "sandbox">): Toolbox =>
    createToolbox({ ...options, fs, sandbox, umask: process.umask() });
  return toolboxOver({ fs: new MemoryFileSystem() }).tools.map(({ name, description, schema, annotations }) => {
    return {
      name,
      description,
      inputSchema: portableSchema(schema),
      annotations,
      hasPrograms: programs !== undefined && !annotations?.readOnlyHint,
      run: (input, turn) => callTool(toolboxOver(turn), name, input, turn),
    };
  });
}

async function callTool(toolbox: Toolbox, name: string, input: unknown, turn: Turn): Promise<ToolResult> {
  const call = await toolbox.prepare(name, input);
  const permit = await clearCall(call, turn);
  if (!permit) return { text: "Nothing was run.", failed: true };
  const transcript = new Transcript(turn);
  const result = await call.run({ permit, signal: turn.caller.signal, onOutput: transcript.hear });
  turn.approvals.learnt = result.learnt;
  if (result.limit) transcript.remark(result.stderr.slice(result.stderr.lastIndexOf("nacre: ")));
  return transcript.conclude(result);
}
