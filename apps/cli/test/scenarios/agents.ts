import { createInterface } from "node:readline";
import { Client, type ElicitRequest, type ElicitResult, ProtocolError } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { kill, type World } from "./world.ts";

/** How the client meets questions. `decline` asks nobody, and `cannot` does not offer to. */
export const answers = ["yes", "no", "decline", "cannot"] as const;

export interface Settings {
  /** The server's flags, as a shell would read them. */
  flags: string;
  answer: (typeof answers)[number];
}

/** Each call gives the questions that it raised, then its result. */
export interface Agent {
  bash(script: string): Promise<string>;
  tool(name: string, input: Record<string, unknown>): Promise<string>;
  kill(): Promise<void>;
}

export type AgentStarter = (world: World, settings: Readonly<Settings>) => Promise<Agent>;

/** An agent that works through `nacre mcp`. */
export const startNacre: AgentStarter = async (world, settings) => {
  const args = ["-c", `exec nacre mcp ${settings.flags}`];
  const transport = new StdioClientTransport({ command: "bash", args, cwd: world.cwd, env: world.env, stderr: "pipe" });
  const elicits = settings.answer !== "cannot";
  const client = new Client(
    { name: "scenarios", version: "1" },
    { capabilities: elicits ? { elicitation: {} } : {}, versionNegotiation: { mode: "legacy" } },
  );
  let [questions, errors] = ["", ""];
  transport.stderr?.on("data", (data) => {
    errors += data;
  });
  if (elicits) {
    client.setRequestHandler("elicitation/create", ({ params }) => {
      questions += `QUESTION: ${params.message}\nEND OF QUESTION\n`;
      return replyTo(params, settings.answer);
    });
  }
  const closed = new Promise<void>((resolve) => {
    client.onclose = resolve;
  });
  async function killServer(): Promise<void> {
    if (transport.pid === null) return;
    kill(transport.pid);
    await closed;
  }
  function explain(error: Error): never {
    throw new Error(`${error.message}; the server printed:\n${errors}`);
  }
  async function tool(name: string, input: Record<string, unknown>): Promise<string> {
    const result = await request(client, name, input).catch(explain);
    const text = questions + result;
    questions = "";
    return text;
  }
  world.onEnd(killServer);
  await client.connect(transport).catch(explain);
  return { tool, bash: (command) => tool("bash", { command }), kill: killServer };
};

function replyTo(question: ElicitRequest["params"], answer: Settings["answer"]): ElicitResult {
  if (answer === "decline") return { action: "decline" };
  const isReview = "requestedSchema" in question && JSON.stringify(question.requestedSchema).includes('"apply"');
  const consent = isReview ? "apply" : "allow_once";
  return { action: "accept", content: { decision: answer === "yes" ? consent : "deny" } };
}

/** An error that the server answers with is a result too, since a model would be shown it. */
async function request(client: Client, name: string, input: Record<string, unknown>): Promise<string> {
  try {
    if (name === "tools/list") return JSON.stringify(await client.listTools());
    const { content } = await client.callTool({ name, arguments: input });
    return content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
  } catch (error) {
    if (error instanceof ProtocolError) return error.message;
    throw error;
  }
}

/** An agent whose shell is real bash, and whose other tools do nothing. */
export const startBash: AgentStarter = async (world) => {
  const shell = world.bash(["--norc"], ["pipe", "pipe", "ignore"]);
  const lines = createInterface(shell.stdout!)[Symbol.asyncIterator]();
  // A script may end the shell, and the missing output then tells.
  shell.stdin!.on("error", () => {});
  async function bash(script: string): Promise<string> {
    shell.stdin!.write(`{ ${script}\n} </dev/null 2>&1; printf '\\n@@done\\n'\n`);
    const output: string[] = [];
    for (let line = await lines.next(); !line.done && line.value !== "@@done"; line = await lines.next())
      output.push(line.value);
    return output.join("\n");
  }
  return { bash, tool: async () => "", kill: async () => {} };
};
