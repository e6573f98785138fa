import type { WorkerShell } from "@x/host-browser";
import type { Prompter } from "@x/shell";
import { Activity } from "./activity.ts";
import { Deadline } from "./deadline.ts";
import { offerLink, shareLink } from "./dialogs/link.ts";
import { askPerson } from "./dialogs/question.ts";
import { byId, decisive, notify } from "./dom.ts";
import { showExamples } from "./examples.ts";
import { endJobs } from "./jobs.ts";
import { ChangesPanel } from "./panels/changes.ts";
import { CommandPanel } from "./panels/command.ts";
import { FilesPanel } from "./panels/files.ts";
import { PolicyPanel, startingPolicy } from "./panels/policy.ts";
import { selectPanel, setUpTabs } from "./panels/tabs.ts";
import { TracePanel } from "./panels/trace.ts";
import { acceptUploads } from "./panels/uploads.ts";
import { guardSession, openSession } from "./session.ts";
import { Repl } from "./terminal/repl.ts";
import { Screen } from "./terminal/screen.ts";
import { messageOf } from "./text.ts";
import { watchTheme } from "./theme.ts";

/** Ties the terminal and the panels to the shell, and to each other. */
class Playground {
  readonly #screen = new Screen();
  readonly #activity = new Activity();
  readonly #trace = new TracePanel();
  readonly #prompter: Prompter = (question) => askPerson(question, () => this.#stop());
  #shell!: WorkerShell;
  #repl: Repl | undefined;
  #panels: readonly { refresh(): Promise<void> }[] = [];

  async open(): Promise<void> {
    watchTheme(() => this.#screen.matchTheme());
    setUpTabs();
    this.#shell = await openSession({
      permit: { ...startingPolicy(), prompter: this.#prompter },
      trace: this.#trace.options,
      onStatus: (status) => this.#activity.report(status),
      onOutsideChange: (by) => void Promise.all([this.#refresh(), by === "page" && this.#repl?.renewPrompt()]),
    });
    guardSession(this.#shell, () => this.#activity.hasWorkAtStake);
    byId("stop").onclick = decisive(() => {
      this.#screen.focus();
      return this.#stop();
    });
    await this.#connect(this.#shell);
  }

  async #connect(shell: WorkerShell): Promise<void> {
    const files = new FilesPanel(shell);
    const changes = new ChangesPanel(shell, () => this.#refresh());
    const command = new CommandPanel(shell);
    const deadline = new Deadline(shell);
    const policy = new PolicyPanel(shell, async (chosen) => {
      await shell.reconfigure({ permit: { ...chosen, prompter: this.#prompter } });
      await command.refresh();
    });
    const repl = new Repl(shell, this.#screen, this.#activity, {
      onEdit: (draft) => command.showDraft(draft),
      onStart: (script) => {
        command.showRun(script);
        this.#trace.clear();
      },
      onEnd: () => this.#refresh(),
    });
    this.#repl = repl;
    this.#panels = [files, changes, policy];
    this.#trace.onWrite = files.refresh;
    this.#activity.onChange = () => {
      changes.showActivity(this.#activity);
      deadline.setLocked(this.#activity.isRunning);
    };

    acceptUploads(shell, this.#activity, async (path) => {
      selectPanel("files");
      await files.view(path);
      await this.#refresh();
    });
    showExamples(({ script, caption, panel, timeoutMs }) => {
      selectPanel(panel);
      repl.enter({ script, caption, around: timeoutMs ? (run) => deadline.during(timeoutMs, run) : undefined });
    });
    const followLink = (): Promise<void> =>
      offerLink(({ script, policy: text }) => {
        const around = async (run: () => Promise<void>): Promise<void> => {
          if (text === undefined || (await policy.borrow(text))) await run();
        };
        repl.enter({ script, caption: "From the link that you opened.", around });
      });
    byId("share").onclick = () => shareLink({ script: command.script, policy: policy.textInForce });
    addEventListener("hashchange", followLink);
    await this.#refresh();
    await Promise.all([repl.loop(), followLink()]);
  }

  async #refresh(): Promise<void> {
    await Promise.all(this.#panels.map((panel) => panel.refresh()));
  }

  /** Stops the running command or, if there is none, the background jobs. */
  async #stop(): Promise<void> {
    if (this.#activity.isRunning) this.#screen.keys.interrupt();
    else await endJobs(this.#shell);
  }
}

addEventListener("unhandledrejection", ({ reason }) => notify(messageOf(reason)));
void new Playground().open();
