import type { WorkerShell } from "@x/host-browser";
import { type Node, ParseError, parse, walk } from "@x/parser";
import { type CommandVerdict, describeMatch } from "@x/permit";
import { coalesce } from "../coalesce.ts";
import { byId, element, emptyState, span } from "../dom.ts";
import { visibleLine } from "../text.ts";

const maxRows = 300;

/** The permit's verdicts on the command being typed or, if there is none, on the latest that ran; and its tree. */
export class CommandPanel {
  readonly #shell: WorkerShell;
  #draft = "";
  #latest = "";

  constructor(shell: WorkerShell) {
    this.#shell = shell;
    void this.refresh();
  }

  get script(): string {
    return this.#draft.trim() === "" ? this.#latest : this.#draft;
  }

  showDraft(draft: string): void {
    if (draft === this.#draft) return;
    this.#draft = draft;
    void this.refresh();
  }

  showRun(script: string): void {
    this.#latest = script;
    this.#draft = "";
    void this.refresh();
  }

  readonly refresh = coalesce(async () => {
    const { script } = this;
    if (script === "") return showIntroduction();
    const { commands } = await this.#shell.check(script);
    const verdicts = element("ol", {}, ...commands.slice(0, maxRows).map(verdictRow));
    byId("verdicts").replaceChildren(commands.length > 0 ? verdicts : emptyState("There is no command to judge yet."));
    byId("tree").replaceChildren(treeOf(script));
  });
}

function showIntroduction(): void {
  const verdicts = "As you type, the policy judges each command, however deeply it is nested.";
  byId("verdicts").replaceChildren(emptyState(verdicts));
  byId("tree").replaceChildren(emptyState("The parser's view of it grows here."));
}

/** A call such as `xargs rm` has a second verdict, for the command that it runs. */
function verdictRow(verdict: CommandVerdict, index: number, all: readonly CommandVerdict[]): HTMLElement {
  const { call, argv, action, rule } = verdict;
  const previous = all[index - 1];
  const subject = previous?.call === call && previous.argv.length > argv.length ? `↳ ${argv.join(" ")}` : call;
  const why = action === "unknown" ? "judged once it is expanded" : rule && (rule.reason ?? describeMatch(rule.match));
  const label = span(`tag ${action}`, action === "unknown" ? "later" : action);
  return element(
    "li",
    {},
    label,
    span("", element("code", {}, visibleLine(subject)), why && span("hint", visibleLine(why))),
  );
}

function treeOf(script: string): HTMLElement {
  const lists = [element("ul")];
  let rows = 0;
  try {
    walk(parse(script), (node, { length: depth }) => {
      if (depth === 0) return undefined;
      if (++rows > maxRows) return "skip";
      lists[depth] = element("ul");
      const source = element("code", {}, visibleLine(script.slice(node.start, node.end).slice(0, 200)));
      lists[depth - 1]!.append(element("li", {}, element("div", {}, span("type", node.type), source), lists[depth]));
      return isPlainWord(node) ? "skip" : undefined;
    });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    if (error.incomplete) return emptyState("Not finished yet. Enter goes on to another line.");
    return element("pre", { className: "fault" }, `${visibleLine(error.message)}\n`, ...excerptOf(error));
  }
  return rows > maxRows ? element("div", {}, lists[0], emptyState("The rest is not shown.")) : lists[0]!;
}

function excerptOf({ excerpt }: ParseError): string[] {
  return excerpt.split("\n").map((line) => `${visibleLine(line)}\n`);
}

function isPlainWord(node: Node): boolean {
  return "parts" in node && node.parts.every(({ type }) => type === "Literal");
}
