/** What the server streams in answer to a question, each as the data of one server-sent event. */
export type AgentEvent =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "call"; readonly tool: string; readonly input: string }
  | { readonly type: "result"; readonly output: string; readonly failed: boolean }
  /** Each answer ends with one of these two. */
  | { readonly type: "error"; readonly message: string }
  | { readonly type: "done" };

/** Relative to the page. */
export const agentPath = "api/agent";

export const agentSetup = `To set it up, run this in a checkout of nacre:

  ANTHROPIC_API_KEY=your-key pnpm playground

Then open the address that it prints. The key stays on that server.`;
