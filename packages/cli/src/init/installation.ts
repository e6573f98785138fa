import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stateDirectory } from "@x/workspace/internal";
import { causeOf, Failure } from "../failure.ts";
import type { ClientName } from "../permit/clients/names.ts";
import { type Client, clients } from "./clients.ts";
import { SettingsFile } from "./settings/file.ts";
import { extract, holds, isTable, put, type Setting, type Table, takeOut, valueAt } from "./settings/setting.ts";
import { chooseSetup, type Entry, type Ground, readEntry } from "./setup.ts";

/** What a file will hold, or `undefined` if it will go. */
export interface Edit {
  readonly file: SettingsFile;
  readonly text: string | undefined;
}

/** What would be done for one client. Nothing is written before `carryOut`. */
export interface Plan {
  readonly reasons: readonly string[];
  readonly edits: readonly Edit[];
  carryOut(): void;
}

/** What the files had before nacre was in them. */
interface Past {
  /** By name, those that existed. One that still has the text that `init` gave it gets its old text back. */
  readonly files: Readonly<Record<string, { readonly before: string; readonly after: string }>>;
  /** By a setting's path, what it replaced. */
  readonly settings: Table;
}

/** One client's files in one project. */
export class Installation {
  readonly #name: ClientName;
  readonly #client: Client;
  readonly #serverFile: SettingsFile;
  readonly #toolsFile: SettingsFile;
  readonly #entryPath: readonly string[];
  /** It is kept outside the project, which is shared. Without it, all that `init` would write counts as nacre's. */
  readonly #pastPath: string;

  constructor(name: ClientName, root: string) {
    this.#name = name;
    this.#client = clients[name];
    const { server, tools = server } = this.#client;
    this.#serverFile = new SettingsFile(root, server.file(root));
    this.#toolsFile =
      tools.file(root) === this.#serverFile.name ? this.#serverFile : new SettingsFile(root, tools.file(root));
    this.#entryPath = [server.key, "nacre"];
    this.#pastPath = join(
      stateDirectory(),
      "init",
      `${createHash("sha256").update(root).digest("hex").slice(0, 16)}.${name}.json`,
    );
  }

  /** The client's tools may still be switched off when the server's entry has been deleted by hand. */
  get hasTraces(): boolean {
    return this.#entry !== undefined || existsSync(this.#pastPath);
  }

  async toAdd(ground: Ground, write: boolean): Promise<Plan> {
    const entry = this.#entry;
    const { words, replacesTools, reasons } = await chooseSetup(ground, {
      name: this.#name,
      entry: entry && this.#read(entry),
      keepsOwnTools: this.#client.keepsOwnTools?.(this.#toolsFile.table),
      write,
    });
    const fresh = this.#client.server.entry(words);
    const commandLine = Object.entries(fresh).filter(([key]) => key === "command" || key === "args");
    const wanted = { ...fresh, ...entry, ...Object.fromEntries(commandLine) };
    const replaced = this.#extractSettings();
    // If only the entry has been deleted, the files still hold what the last run wrote.
    const isFirstTime = !entry && !(existsSync(this.#pastPath) && this.#hasSwitches);
    for (const [file, setting] of this.#settings(wanted, replacesTools)) file.attempt(() => put(file.table, setting));
    const edits = this.#edits((file) => file.render());
    const carryOut = (): void => {
      requireUnchanged(edits);
      if (isFirstTime) this.#savePast(replaced, edits);
      make(edits);
    };
    return { reasons, edits, carryOut };
  }

  toRemove(): Plan {
    const past = this.#loadPast();
    const settings = this.hasTraces ? this.#settings({}, true) : [];
    for (const [file, setting] of settings) takeOut(file.table, setting, past.settings[setting.path.join(".")]);
    const edits = this.#edits((file) => {
      const old = past.files[file.name];
      if (old && old.after === file.text) return old.before;
      const text = file.render();
      const isBare = text !== file.text && /^[\s{}]*$/.test(text ?? "");
      return isBare && !old ? undefined : text;
    });
    const carryOut = (): void => {
      requireUnchanged(edits);
      make(edits);
      rmSync(this.#pastPath, { force: true });
    };
    return { reasons: [], edits, carryOut };
  }

  get #entry(): Table | undefined {
    const entry = valueAt(this.#serverFile.table, this.#entryPath);
    return isTable(entry) ? entry : undefined;
  }

  get #hasSwitches(): boolean {
    const { table } = this.#toolsFile;
    const switches = this.#client.tools?.settings(table) ?? [];
    return switches.length > 0 && switches.every((setting) => holds(table, setting));
  }

  /** An entry that would not serve must not be left as the client's only tools. */
  #read({ command = [], args = [], enabled }: Table): Entry {
    try {
      if (enabled === false) throw new Error("it is not enabled");
      return readEntry([command, args].flat().map(String));
    } catch (error) {
      const place = `${this.#serverFile.name}: ${this.#entryPath.join(".")}`;
      throw new Failure(`${place}: ${causeOf(error)}. Mend or delete that entry; nothing was written`, 1);
    }
  }

  get #files(): SettingsFile[] {
    return [...new Set([this.#serverFile, this.#toolsFile])];
  }

  #settings(entry: Table, replacesTools: boolean): (readonly [SettingsFile, Setting])[] {
    const switches = (replacesTools && this.#client.tools?.settings(this.#toolsFile.table)) || [];
    return [
      [this.#serverFile, { path: this.#entryPath, value: entry }],
      ...switches.map((setting) => [this.#toolsFile, setting] as const),
    ];
  }

  #edits(textOf: (file: SettingsFile) => string | undefined): Edit[] {
    return this.#files.map((file) => ({ file, text: textOf(file) })).filter(({ file, text }) => text !== file.text);
  }

  #extractSettings(): Table {
    const settings = this.#settings({}, true);
    return Object.fromEntries(settings.map(([{ table }, { path }]) => [path.join("."), extract(table, path)]));
  }

  #savePast(settings: Table, edits: readonly Edit[]): void {
    const files = this.#files
      .filter(({ text }) => text !== undefined)
      .map((file) => [
        file.name,
        { before: file.text, after: edits.find((edit) => edit.file === file)?.text ?? file.text },
      ]);
    mkdirSync(dirname(this.#pastPath), { recursive: true, mode: 0o700 });
    writeFileSync(this.#pastPath, JSON.stringify({ files: Object.fromEntries(files), settings }), { mode: 0o600 });
  }

  #loadPast(): Past {
    return existsSync(this.#pastPath) ? JSON.parse(readFileSync(this.#pastPath, "utf8")) : { files: {}, settings: {} };
  }
}

function requireUnchanged(edits: readonly Edit[]): void {
  for (const { file } of edits) file.requireUnchanged();
}

function make(edits: readonly Edit[]): void {
  for (const { file, text } of edits) {
    if (text === undefined) file.remove();
    else file.write(text);
  }
}
