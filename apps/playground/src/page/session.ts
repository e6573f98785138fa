import { createWorkerShell, forgetSession, type WorkerShell, type WorkerShellOptions } from "@x/host-browser";
import { agent } from "./agent-command.ts";
import { choose } from "./dialogs/choose.ts";
import { element, notify } from "./dom.ts";
import { remember } from "./preferences.ts";
import { projectRoot, sampleFiles } from "./sample.ts";
import { messageOf } from "./text.ts";

/** The bundled worker.ts. */
declare const workerSource: string;

const storage = "playground";
const PS1 = String.raw`\[\e[36m\]\w\[\e[0m\] \[\e[35m\]\$\[\e[0m\] `;

/** Resumes the stored session. If that fails, the visit goes on without one, and what is stored stays as it is. */
export async function openSession(options: Pick<WorkerShellOptions, "permit" | "trace">): Promise<WorkerShell> {
  const script = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const start = (storage?: string): Promise<WorkerShell> =>
    createWorkerShell(new Worker(script), {
      ...options,
      cwd: projectRoot,
      files: sampleFiles,
      env: { PS1, TERM: "xterm-256color" },
      interactive: true,
      tools: { agent },
      storage,
      onStorageError: (error) => notify(messageOf(error)),
    });
  return start(storage).catch((error) => {
    notify(`Nothing will be kept after this visit: ${messageOf(error)}`);
    return start();
  });
}

export async function offerReset(shell: WorkerShell): Promise<void> {
  const explanation = "Your files, variables, history, policy and answers give way to the sample's.";
  const choice = await choose({
    title: "Start again?",
    body: [element("p", {}, explanation)],
    choices: { cancel: "Cancel", reset: "Reset" },
    safe: "cancel",
    primary: "reset",
  });
  if (choice !== "reset") return;
  await shell.dispose();
  remember("history", undefined);
  remember("policy", undefined);
  await forgetSession(storage).finally(() => location.reload());
}
