import { createWorkerShell, forgetSession, type WorkerShell, type WorkerShellOptions } from "@x/host-browser";
import { agent } from "./agent-command.ts";
import { choose } from "./dialogs/choose.ts";
import { byId, element } from "./dom.ts";
import { remember } from "./preferences.ts";
import { projectRoot, sampleFiles } from "./sample.ts";
import { messageOf } from "./text.ts";

/** The bundled worker.ts. */
declare const workerSource: string;

const storage = "playground";
const PS1 = String.raw`\[\e[36m\]\w\[\e[0m\] \[\e[35m\]\$\[\e[0m\] `;

type SessionOptions = Required<Pick<WorkerShellOptions, "permit" | "trace" | "onStatus" | "onOutsideChange">>;

/** Resumes the stored session. If that fails, the visit goes on without one, and what is stored stays as it is. */
export async function openSession(options: SessionOptions): Promise<WorkerShell> {
  const script = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const start = (keeping: WorkerShellOptions): Promise<WorkerShell> =>
    createWorkerShell(new Worker(script), {
      ...options,
      cwd: projectRoot,
      files: sampleFiles,
      env: { PS1, TERM: "xterm-256color" },
      interactive: true,
      tools: { agent },
      ...keeping,
    });
  return start({ storage, onStorageError: explainUnsaved }).catch((error) => {
    explainUnsaved(error);
    options.onStatus({ hasJobs: false, isWaiting: false, isUnsaved: true });
    return start({ onStatus: (status) => options.onStatus({ ...status, isUnsaved: true }) });
  });
}

function explainUnsaved(error: unknown): void {
  byId("unsaved-reason").textContent = `(${messageOf(error)})`;
}

/** Makes the browser ask before leaving while work is at stake, and connects the Reset button. */
export function guardSession(shell: WorkerShell, hasWorkAtStake: () => boolean): void {
  const otherTabs = new BroadcastChannel("nacre-playground:reset");
  const reload = (): void => {
    window.onbeforeunload = null;
    location.reload();
  };
  window.onbeforeunload = (event) => {
    if (hasWorkAtStake()) event.preventDefault();
  };
  otherTabs.onmessage = reload;
  byId("reset").onclick = async () => {
    if (!(await confirmReset())) return;
    await shell.dispose();
    remember("history", undefined);
    remember("policy", undefined);
    await forgetSession(storage).finally(() => {
      otherTabs.postMessage(undefined);
      reload();
    });
  };
}

async function confirmReset(): Promise<boolean> {
  const explanation = "Your files, variables, history, policy and answers give way to the sample's, in every tab.";
  const choice = await choose({
    title: "Start again?",
    body: [element("p", {}, explanation)],
    choices: { cancel: "Cancel", reset: "Reset" },
    safe: "cancel",
    primary: "reset",
  });
  return choice === "reset";
}
