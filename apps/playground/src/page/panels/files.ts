import type { WorkerShell } from "@x/host-browser";
import type { DirectoryEntry } from "@x/shell";
import { coalesce } from "../coalesce.ts";
import { button, byId, element, emptyState, span } from "../dom.ts";
import { projectRoot } from "../sample.ts";
import { counted, linesOf, messageOf, visible, visibleLine } from "../text.ts";

const maxEntries = 500;
const maxLines = 2000;
const maxBytes = 200_000;

/** The project's tree, and the content of one file. */
export class FilesPanel {
  readonly #shell: WorkerShell;
  readonly #open = new Set([`${projectRoot}/src`]);
  #viewed = `${projectRoot}/README.md`;

  constructor(shell: WorkerShell) {
    this.#shell = shell;
    byId("download").onclick = () => this.#download();
  }

  readonly refresh = coalesce(async () => {
    const [tree, content] = await Promise.all([this.#list(projectRoot), this.#read()]);
    const listing = byId("listing");
    const focused = listing.querySelector<HTMLButtonElement>(":focus")?.value;
    listing.replaceChildren(tree);
    [...listing.querySelectorAll("button")].find(({ value }) => value === focused)?.focus();
    byId("viewed").textContent = visibleLine(this.#viewed);
    byId<HTMLButtonElement>("download").disabled = typeof content === "string";
    byId("viewer").replaceChildren(...(typeof content === "string" ? [emptyState(content)] : showContent(content)));
  });

  async view(path: string): Promise<void> {
    this.#viewed = path;
    await this.refresh();
    byId("viewer").scrollTo(0, 0);
  }

  /** The content, or why there is none. */
  #read(): Promise<Uint8Array | string> {
    return this.#shell.readBytes(this.#viewed).catch((error) => visibleLine(messageOf(error)));
  }

  async #list(directory: string): Promise<HTMLElement> {
    const entries = await this.#shell.readDirectory(directory).catch(messageOf);
    if (typeof entries === "string") return emptyState(visibleLine(entries));
    const shown = entries.sort(directoriesFirst).slice(0, maxEntries);
    const items = await Promise.all(shown.map((entry) => this.#item(`${directory}/${entry.name}`, entry)));
    const hidden = entries.length - shown.length;
    return element("ul", {}, ...items, hidden > 0 && element("li", { className: "hint" }, `and ${hidden} more`));
  }

  async #item(path: string, { name, type }: DirectoryEntry): Promise<HTMLElement> {
    const open = this.#open.has(path);
    const toggle = (): Promise<void> => {
      if (!this.#open.delete(path)) this.#open.add(path);
      return this.refresh();
    };
    const isDirectory = type === "directory";
    const row = button(visibleLine(name), isDirectory ? toggle : () => this.view(path), type);
    Object.assign(row, { value: path }, isDirectory ? { ariaExpanded: open } : { ariaCurrent: path === this.#viewed });
    return element("li", {}, row, isDirectory && open && (await this.#list(path)));
  }

  async #download(): Promise<void> {
    const path = this.#viewed;
    const bytes = new Uint8Array(await this.#shell.readBytes(path));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    element("a", { href, download: path.slice(path.lastIndexOf("/") + 1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

function directoriesFirst(a: DirectoryEntry, b: DirectoryEntry): number {
  return Number(b.type === "directory") - Number(a.type === "directory") || a.name.localeCompare(b.name);
}

function showContent(bytes: Uint8Array): HTMLElement[] {
  const head = bytes.subarray(0, maxBytes);
  if (head.length === 0) return [emptyState("This file is empty.")];
  if (head.includes(0)) return [emptyState(`${counted(bytes.length, "byte")} that are not text.`)];
  const lines = linesOf(new TextDecoder().decode(head).replaceAll("\r\n", "\n"));
  const rows = lines.slice(0, maxLines).map((line) => span("line", visible(line)));
  const listing = element("pre", { className: "numbered" }, ...rows);
  const whole = bytes.length <= maxBytes && lines.length <= maxLines;
  return whole ? [listing] : [listing, emptyState(`This is the start. Download all ${counted(bytes.length, "byte")}.`)];
}
