import type { WorkerShell } from "@x/host-browser";
import { Deadline } from "./deadline.ts";
import { offerLink, shareLink } from "./dialogs/link.ts";
import { askPerson } from "./dialogs/question.ts";
import { byId, notify } from "./dom.ts";
import { showExamples } from "./examples.ts";
import { ChangesPanel } from "./panels/changes.ts";
import { CommandPanel } from "./panels/command.ts";
import { FilesPanel } from "./panels/files.ts";
import { PolicyPanel, startingPolicy } from "./panels/policy.ts";
import { selectPanel, setUpTabs } from "./panels/tabs.ts";
import { TracePanel } from "./panels/trace.ts";
import { acceptUploads } from "./panels/uploads.ts";
import { offerReset, openSession } from "./session.ts";
import { Repl } from "./terminal/repl.ts";
import { Screen } from "./terminal/screen.ts";
import { messageOf } from "./text.ts";
import { watchTheme } from "./theme.ts";

async function main(): Promise<void> {
  const screen = new Screen();
  watchTheme(() => screen.matchTheme());
  setUpTabs();
  const trace = new TracePanel();
  const shell = await openSession({ permit: { ...startingPolicy(), prompter: askPerson }, trace: trace.options });
  await connect(shell, screen, trace);
}

/** Ties the terminal and the panels to the shell, and to each other. */
async function connect(shell: WorkerShell, screen: Screen, trace: TracePanel): Promise<void> {
  const refresh = async (): Promise<void> => {
    await Promise.all([files.refresh(), changes.refresh(), policy.refresh()]);
  };
  const files = new FilesPanel(shell);
  const changes = new ChangesPanel(shell, refresh);
  const command = new CommandPanel(shell);
  const deadline = new Deadline(shell);
  const policy = new PolicyPanel(shell, async (chosen) => {
    await shell.reconfigure({ permit: { ...chosen, prompter: askPerson } });
    await command.refresh();
  });
  const repl = new Repl(shell, screen, {
    onEdit: (script) => command.show(script),
    onStart() {
      trace.clear();
      changes.setLocked(true);
    },
    onEnd: () => refresh().finally(() => changes.setLocked(false)),
  });
  trace.onWrite = files.refresh;

  acceptUploads(shell, async (path) => {
    selectPanel("files");
    await files.view(path);
    await refresh();
  });
  showExamples(({ script, caption, panel, timeoutMs }) => {
    selectPanel(panel);
    repl.enter({ script, caption, around: timeoutMs ? (run) => deadline.during(timeoutMs, run) : undefined });
  });
  const followLink = (): Promise<void> =>
    offerLink(({ script, policy: text }) => {
      const around = async (run: () => Promise<void>): Promise<void> => {
        if (text !== undefined) await policy.borrow(text);
        await run();
      };
      repl.enter({ script, caption: "From the link that you opened.", around });
    });
  byId("share").onclick = () => shareLink({ script: command.script, policy: policy.textInForce });
  byId("reset").onclick = () => offerReset(shell);
  addEventListener("hashchange", followLink);
  await refresh();
  await Promise.all([repl.loop(), followLink()]);
}

addEventListener("unhandledrejection", ({ reason }) => notify(messageOf(reason)));
void main();
