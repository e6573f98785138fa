import type { WorkerShell } from "@x/host-browser";
import { decodeAnsiQuotes } from "@x/parser";
import type { Change } from "@x/shell";
import type { Activity } from "../activity.ts";
import { coalesce } from "../coalesce.ts";
import { button, byId, decisive, element, emptyState, span } from "../dom.ts";
import { projectRoot } from "../sample.ts";
import { counted, linesOf, visible, visibleLine } from "../text.ts";

const maxChanges = 100;
const maxMebibytes = 2;
const maxLines = 400;
const tones = { created: "allow", deleted: "deny", modified: "ask", renamed: "ask", mode: "ask" };
const lineKinds: Readonly<Record<string, string>> = { "+": "added", "-": "removed", "@": "hunk" };

/** What is pending, as a diff for each file. */
export class ChangesPanel {
  readonly #shell: WorkerShell;
  readonly #onSettled: () => Promise<void>;
  /** Of the changes on show. Nothing else is ever applied or undone. */
  #id = "";

  constructor(shell: WorkerShell, onSettled: () => Promise<void>) {
    this.#shell = shell;
    this.#onSettled = onSettled;
    byId("apply-all").onclick = decisive(() => this.#apply());
    byId("undo-all").onclick = decisive(() => this.#undo());
  }

  /** Nothing can be settled while a command or a job may still be writing. */
  showActivity({ isRunning, hasJobs }: Activity): void {
    byId<HTMLFieldSetElement>("review").disabled = isRunning || hasJobs;
    byId("review-jobs").hidden = !hasJobs;
  }

  readonly refresh = coalesce(async () => {
    const changes = await this.#shell.changes();
    if (changes.id === this.#id) return;
    const all = [...changes.files, ...changes.git];
    const size = all.reduce((sum, { before, after }) => sum + (before?.size ?? 0) + (after?.size ?? 0), 0);
    const tooLarge = size > maxMebibytes * 2 ** 20;
    const sections = splitPatch(tooLarge ? "" : await changes.patch());
    const relative = (path: string): string => path.slice(changes.root.replace(/\/$/, "").length + 1);
    const cards = all.slice(0, maxChanges).map((change) => {
      const { path, from = path } = change;
      return this.#card(change, sections.get(`a/${relative(from)} b/${relative(path)}`) ?? []);
    });
    if (tooLarge) cards.unshift(emptyState(`No diff is shown while more than ${maxMebibytes} MiB is pending.`));
    if (all.length === 0) cards.push(emptyState("What a command changes waits here, as a diff to apply or undo."));
    if (all.length > maxChanges) cards.push(emptyState(`${counted(all.length - maxChanges, "more change")}.`));
    this.#id = changes.id;
    byId("diffs").replaceChildren(...cards);
    byId("change-count").textContent = all.length > 0 ? `${all.length}` : "";
    byId("change-summary").textContent = all.length > 0 ? counted(all.length, "pending change") : "Nothing is pending.";
    for (const id of ["apply-all", "undo-all"]) byId<HTMLButtonElement>(id).disabled = all.length === 0;
  });

  #card(change: Change, patch: readonly string[]): HTMLElement {
    const { kind, path, before, after } = change;
    const name = visibleLine(titleOf(change));
    const heading = element(
      "header",
      {},
      span(`tag ${tones[kind]}`, kind),
      element("code", {}, name),
      Object.assign(
        button(
          "Undo",
          decisive(() => this.#undo([path])),
        ),
        { ariaLabel: `Undo ${name}` },
      ),
      Object.assign(
        button(
          "Apply",
          decisive(() => this.#apply([path])),
        ),
        { ariaLabel: `Apply ${name}` },
      ),
    );
    const rows = patch.slice(0, maxLines).map((line) => span(`line ${lineKinds[line[0]!] ?? ""}`, visible(line)));
    if (patch.length > maxLines) rows.push(span("line hunk", `… ${counted(patch.length - maxLines, "more line")}`));
    if (before && after && before.mode !== after.mode)
      rows.unshift(span("line hunk", `mode ${before.mode.toString(8)} → ${after.mode.toString(8)}`));
    return element("article", {}, heading, rows.length > 0 && element("pre", {}, ...rows));
  }

  #apply(paths?: readonly string[]): Promise<void> {
    return this.#settle(this.#shell.apply({ paths, id: this.#id }));
  }

  #undo(paths?: readonly string[]): Promise<void> {
    return this.#settle(this.#shell.discard({ paths, id: this.#id }));
  }

  /** The button that has the focus is about to go. Later, the person may already be typing elsewhere. */
  async #settle(settling: Promise<unknown>): Promise<void> {
    byId("changes-tab").focus({ preventScroll: true });
    await settling.finally(this.#onSettled);
  }
}

function titleOf({ path, from, before, after }: Change): string {
  const shorten = (whole: string): string =>
    whole.startsWith(`${projectRoot}/`) ? whole.slice(projectRoot.length + 1) : whole;
  const { type } = (after ?? before)!;
  const suffix = type === "file" ? "" : type === "directory" ? "/" : ` (${type})`;
  return `${from === undefined ? "" : `${shorten(from)} → `}${shorten(path)}${suffix}`;
}

/** Each file's hunks, by the unquoted names in its heading. A file that changes its type has two sections. */
function splitPatch(patch: string): Map<string, string[]> {
  const sections = new Map<string, string[]>();
  for (const section of patch.split(/(?:^|\n)diff --git /).slice(1)) {
    const [heading, ...lines] = linesOf(section);
    const names = heading!.replace(/"((?:[^"\\]|\\.)*)"/g, (_, quoted: string) => decodeAnsiQuotes(quoted));
    const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
    const body = firstHunk >= 0 ? lines.slice(firstHunk) : lines.includes("GIT binary patch") ? [" Not text."] : [];
    sections.set(names, [...(sections.get(names) ?? []), ...body]);
  }
  return sections;
}
