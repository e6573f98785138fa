export { createWorkerShell } from "./page/worker-shell.ts";
export { forgetSession } from "./storage/stored-session.ts";
export type {
  ShellStatus,
  VirtualTool,
  VirtualToolContext,
  VirtualTools,
  WorkerRunOptions,
  WorkerShell,
  WorkerShellOptions,
} from "./types.ts";
export { virtualTools } from "./virtual-tools.ts";
export { serveShell } from "./worker/serve-shell.ts";
