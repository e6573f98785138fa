import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse as parseToml } from "smol-toml";
import { causeOf, Failure } from "../../failure.ts";
import { parseJsonc } from "../../permit/clients/jsonc.ts";
import { patchJsonc } from "./jsonc.ts";
import { isTable, type Table } from "./setting.ts";
import { patchToml } from "./toml.ts";

interface Format {
  parse(text: string): unknown;
  patch(text: string, wanted: Table): string;
}

const jsonc: Format = { parse: parseJsonc, patch: patchJsonc };
const toml: Format = { parse: parseToml, patch: patchToml };

/** A client's settings in a project. Change `table`, and `render` gives the text with nothing else changed. */
export class SettingsFile {
  readonly name: string;
  /** `undefined` if there is no such file. */
  readonly text: string | undefined;
  readonly table: Table;
  readonly #root: string;
  readonly #path: string;
  readonly #format: Format;

  constructor(root: string, name: string) {
    this.name = name;
    this.#root = root;
    this.#format = name.endsWith(".toml") ? toml : jsonc;
    this.#path = this.attempt(() => realPathOf(join(root, name)));
    if (!this.#path.startsWith(join(root, "/")))
      throw new Failure(`${name}: a link leads out of the project, to ${this.#path}; nothing was written`, 1);
    this.text = this.#read();
    this.table = this.#parse(this.text ?? "");
  }

  /** Names the file in whatever goes wrong. */
  attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw error instanceof Failure ? error : new Failure(`${this.name}: ${causeOf(error).trimEnd()}`, 1);
    }
  }

  render(): string | undefined {
    const { text = "" } = this;
    const holdsTable = (candidate: string): boolean =>
      isDeepStrictEqual(structuredClone(this.#parse(candidate)), structuredClone(this.table));
    if (holdsTable(text)) return this.text;
    const [mark, body] = withoutMark(text);
    const patched = mark + this.attempt(() => this.#format.patch(body, this.table));
    if (!holdsTable(patched))
      throw new Failure(
        `${this.name}: it cannot be changed without changing other settings; take any comments out of its lists, and try again`,
        1,
      );
    return patched;
  }

  requireUnchanged(): void {
    if (this.#read() !== this.text) throw new Failure(`${this.name} has changed meanwhile; nothing was written`, 1);
  }

  /** A full disk leaves the old file whole. */
  write(text: string): void {
    const draft = `${this.#path}.nacre-${process.pid}`;
    this.attempt(() => {
      mkdirSync(dirname(draft), { recursive: true });
      try {
        const mode = this.text === undefined ? undefined : statSync(this.#path).mode;
        writeFileSync(draft, text, { flag: "wx", mode });
        if (mode !== undefined) chmodSync(draft, mode);
        renameSync(draft, this.#path);
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }

  remove(): void {
    const directory = dirname(this.#path);
    this.attempt(() => rmSync(this.#path));
    if (directory !== this.#root && readdirSync(directory).length === 0) rmdirSync(directory);
  }

  #read(): string | undefined {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    return existsSync(this.#path) ? this.attempt(() => decoder.decode(readFileSync(this.#path))) : undefined;
  }

  #parse(text: string): Table {
    const value = this.attempt(() => this.#format.parse(withoutMark(text)[1]));
    if (!isTable(value)) throw new Failure(`${this.name}: expected an object of settings`, 1);
    return value;
  }
}

function withoutMark(text: string): [mark: string, body: string] {
  return text.startsWith("\ufeff") ? ["\ufeff", text.slice(1)] : ["", text];
}

/** Where a path that need not exist leads. */
function realPathOf(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync(path)
    : join(realPathOf(dirname(path)), basename(path));
}
