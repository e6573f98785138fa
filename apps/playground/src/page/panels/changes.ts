import type { WorkerShell } from "@x/host-browser";
import { decodeAnsiQuotes } from "@x/parser";
import type { Change } from "@x/shell";
import { coalesce } from "../coalesce.ts";
import { button, byId, element, emptyState, span } from "../dom.ts";
import { counted, linesOf, visible, visibleLine } from "../text.ts";

const maxChanges = 100;
const maxLines = 400;
const tones = { created: "allow", deleted: "deny", modified: "ask", renamed: "ask", mode: "ask" };
const lineKinds: Readonly<Record<string, string>> = { "+": "added", "-": "removed", "@": "hunk" };

/** What is pending, as a diff for each file. */
export class ChangesPanel {
  readonly #shell: WorkerShell;
  readonly #onSettled: () => Promise<void>;
  /** Of the changes on show. Nothing else is ever applied. */
  #id = "";

  constructor(shell: WorkerShell, onSettled: () => Promise<void>) {
    this.#shell = shell;
    this.#onSettled = onSettled;
    byId("apply-all").onclick = () => this.#apply();
    byId("undo-all").onclick = () => this.#undo();
  }

  /** During a run, an undo would wait its turn and then drop changes that have not been seen. */
  setLocked(locked: boolean): void {
    byId<HTMLFieldSetElement>("review").disabled = locked;
  }

  readonly refresh = coalesce(async () => {
    const changes = await this.#shell.changes();
    if (changes.id === this.#id) return;
    const sections = splitPatch(await changes.patch());
    const all = [...changes.files, ...changes.git];
    const relative = (path: string): string => path.slice(changes.root.replace(/\/$/, "").length + 1);
    const cards = all.slice(0, maxChanges).map((change) => {
      const [from, to] = [relative(change.from ?? change.path), relative(change.path)];
      return this.#card(change, from === to ? to : `${from} → ${to}`, sections.get(`a/${from} b/${to}`) ?? []);
    });
    if (all.length === 0) cards.push(emptyState("What a command changes waits here, as a diff to apply or undo."));
    if (all.length > maxChanges) cards.push(emptyState(`${counted(all.length - maxChanges, "more change")}.`));
    this.#id = changes.id;
    byId("diffs").replaceChildren(...cards);
    byId("change-count").textContent = all.length > 0 ? `${all.length}` : "";
    byId("change-summary").textContent = all.length > 0 ? counted(all.length, "pending change") : "Nothing is pending.";
    for (const id of ["apply-all", "undo-all"]) byId<HTMLButtonElement>(id).disabled = all.length === 0;
  });

  #card({ kind, path, before, after }: Change, title: string, patch: readonly string[]): HTMLElement {
    const name = visibleLine((after ?? before)?.type === "directory" ? `${title}/` : title);
    const heading = element(
      "header",
      {},
      span(`tag ${tones[kind]}`, kind),
      element("code", {}, name),
      Object.assign(
        button("Undo", () => this.#undo([path])),
        { ariaLabel: `Undo ${name}` },
      ),
      Object.assign(
        button("Apply", () => this.#apply([path])),
        { ariaLabel: `Apply ${name}` },
      ),
    );
    const rows = patch.slice(0, maxLines).map((line) => span(`line ${lineKinds[line[0]!] ?? ""}`, visible(line)));
    if (patch.length > maxLines) rows.push(span("line hunk", `… ${counted(patch.length - maxLines, "more line")}`));
    if (before && after && before.mode !== after.mode)
      rows.unshift(span("line hunk", `mode ${before.mode.toString(8)} → ${after.mode.toString(8)}`));
    return element("article", {}, heading, rows.length > 0 && element("pre", {}, ...rows));
  }

  async #apply(paths?: readonly string[]): Promise<void> {
    await this.#shell.apply({ paths, id: this.#id }).finally(this.#onSettled);
  }

  async #undo(paths?: readonly string[]): Promise<void> {
    await this.#shell.discard({ paths }).finally(this.#onSettled);
  }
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
