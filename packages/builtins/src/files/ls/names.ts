import { type FileType, hostName, type Process } from "@x/kernel";
import { displayWidth } from "@x/utility";
import { Colors } from "./colors.ts";
import type { Entry } from "./entries.ts";
import { escapeForUrl, quoteInStyle, replaceUnprintable } from "./quoting.ts";
import type { Settings } from "./settings.ts";

const indicators: Readonly<Record<FileType, string>> = {
  file: "",
  directory: "/",
  symlink: "@",
  fifo: "|",
  device: "",
};

/** Shows names: quoted, coloured and marked by type. */
export class Names {
  readonly #settings: Settings;
  readonly #colors: Colors | undefined;

  constructor(process: Process, settings: Settings) {
    this.#settings = settings;
    this.#colors = settings.color ? Colors.of(process.env) : undefined;
  }

  quote(name: string): string {
    const quoted = quoteInStyle(name, this.#settings.quoting);
    return this.#settings.options.controls === "hide" ? replaceUnprintable(quoted) : quoted;
  }

  widthOf(name: string): number {
    return displayWidth(this.quote(name));
  }

  /** Whether bare names get a leading space, to line up with others that start with a quote. */
  needsPadding(entries: readonly Entry[]): boolean {
    const { quoting, format, width } = this.#settings;
    const aligned = format === "long" || (width > 0 && (format === "vertical" || format === "across"));
    const variable = quoting === "shell" || quoting === "shell-escape" || quoting === "c-maybe";
    return aligned && variable && entries.some(({ name }) => this.#isQuoted(name));
  }

  /** The columns that `show` takes. */
  measure(entry: Entry, padded: boolean): number {
    const padding = padded && !this.#isQuoted(entry.name) ? 1 : 0;
    return padding + this.widthOf(entry.name) + this.#indicator(entry.type, entry.stat?.mode).length;
  }

  /** Call it in the order of output, since the first colour resets the terminal. */
  show(entry: Entry, padded: boolean): string {
    const padding = padded && !this.#isQuoted(entry.name) ? " " : "";
    const text = this.#link(this.quote(entry.name), entry.realPath);
    const name = padding + (this.#colors?.paintName(text, entry) ?? text);
    const { format, indicator, options } = this.#settings;
    if (format !== "long" || entry.target === undefined) return name + this.#indicator(entry.type, entry.stat?.mode);
    const marksTargets = indicator === "classify" || indicator === "file-type";
    const examined = marksTargets || options.directoriesFirst;
    const target = this.#link(this.quote(entry.target), entry.realPath);
    const mark = examined && entry.targetStat ? this.#indicator(entry.targetStat.type, entry.targetStat.mode) : "";
    return `${name} -> ${this.#colors?.paintTarget(target, entry, examined) ?? target}${mark}`;
  }

  /** A directory's name before its contents. There a space needs no escape. */
  heading(path: string, realPath: string | undefined): string {
    const quoted = this.quote(path);
    return this.#link(this.#settings.quoting === "escape" ? quoted.replaceAll("\\ ", " ") : quoted, realPath);
  }

  #link(text: string, realPath: string | undefined): string {
    if (realPath === undefined) return text;
    return `\x1b]8;;file://${hostName}${escapeForUrl(realPath)}\x07${text}\x1b]8;;\x07`;
  }

  #isQuoted(name: string): boolean {
    return quoteInStyle(name, this.#settings.quoting) !== name;
  }

  #indicator(type: FileType, mode = 0): string {
    const { indicator } = this.#settings;
    if (indicator === "none" || (indicator === "slash" && type !== "directory")) return "";
    return type === "file" && indicator === "classify" && mode & 0o111 ? "*" : indicators[type];
  }
}
