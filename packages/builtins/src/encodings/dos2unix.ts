import { attempt, concatBytes, done, type Process, readAll, SystemError, type Task, turn } from "@x/kernel";
import {
  choice,
  defineUtility,
  Failure,
  flag,
  lastOf,
  type OptionValues,
  text,
  type Utility,
  unsupported,
  warn,
} from "@x/utility";
import { newline } from "../text/ascii.ts";
import { countByte } from "../text/lines.ts";
import { countEndings, findBinary, type Mark, readMarked, replaceEndings, utf8Mark } from "./line-endings.ts";

const endingOptions = {
  mark: lastOf({
    keep: flag("-b, --keep-bom", "keep a byte order mark"),
    add: flag("-m, --add-bom", "add a byte order mark"),
    remove: flag("-r, --remove-bom", "remove a byte order mark"),
  }),
  mode: choice("-c, --convmode=MODE", "ascii, or mac for lines that end in CR alone", ["ascii", "mac"]),
  binary: lastOf({
    force: flag("-f, --force", "convert binary files too"),
    skip: flag("-s, --safe", "skip binary files"),
  }),
  info: text("-i[FLAGS], --info[=FLAGS]", "describe files: d, u, m count endings; b, t give the kind; c, h, p", {
    implied: "",
  }),
  keepDate: flag("-k, --keepdate", "keep the time of modification"),
  double: flag("-l, --newline", "add an empty line after each"),
  place: lastOf({
    pairs: flag("-n, --newfile", "take the operands as pairs of input and output"),
    same: flag("-o, --oldfile", "convert in place, as is the default"),
  }),
  quiet: flag("-q, --quiet", "print no messages"),
  links: lastOf({
    follow: flag("-F, --follow-symlink", "convert what a link points to"),
    replace: flag("-R, --replace-symlink", "replace a link with the converted file"),
    skip: flag("-S, --skip-symlink", "leave links alone, as is the default"),
  }),
  keepUtf16: unsupported("-u, --keep-utf16", "use iconv"),
  verbose: unsupported("-v, --verbose"),
  sevenBits: unsupported("-7", "use iconv"),
};

type Options = OptionValues<typeof endingOptions>;
type Style = "Unix" | "DOS";

export const dos2unix = defineConverter("dos2unix", "turn CRLF line endings into LF", "Unix");
export const unix2dos = defineConverter("unix2dos", "turn LF line endings into CRLF", "DOS");

function defineConverter(name: string, summary: string, style: Style): Utility {
  return defineUtility({
    name,
    summary,
    usage: ["[OPTION]... [FILE]...", "[OPTION]... -n INFILE OUTFILE..."],
    version: "7.4.3 (nacre)",
    options: endingOptions,
    rewrite: (args) =>
      args.filter((argument) => argument !== "-ascii").map((argument) => argument.replace(/^-iso$/, "--iso")),
    run(process, options, operands, given) {
      // In the original an option holds only for the files after it.
      const late = given.find(({ position }) => position > 0);
      if (late) throw new Failure(`option '${late.name}' after a file is not supported; put the options first`);
      return new Converter(process, options, style).run(operands);
    },
  });
}

class Converter {
  readonly #process: Process;
  readonly #options: Options;
  readonly #style: Style;
  #status = 0;

  constructor(process: Process, options: Options, style: Style) {
    this.#process = process;
    this.#options = options;
    this.#style = style;
  }

  *run(names: readonly string[]): Task<number> {
    const { info, place, quiet } = this.#options;
    const { stdin, stdout } = this.#process;
    const stray = /[^dumbtchp]/.exec(info ?? "");
    if (stray) throw new Failure(`wrong flag '${stray[0]}' for option -i or --info`);
    if (info?.includes("h")) yield* stdout.write(this.#row(["DOS", "UNIX", "MAC", "BOM", "TXTBIN"], "FILE"));
    if (names.length === 0) {
      const bytes = yield* readAll(this.#process, stdin);
      const output = info === undefined ? (yield* this.#convert(bytes, "stdin"))?.bytes : this.#describe(bytes, "");
      if (output === undefined) return quiet ? 0 : 1;
      yield* stdout.write(output);
    }
    const step = place === "pairs" ? 2 : 1;
    for (let index = 0; index < names.length; index += step) {
      const [source, target] = [names[index]!, names[index + step - 1]];
      if (target === undefined) throw new Failure(`target of file ${source} not specified in new-file mode`);
      const error = yield* attempt(this.#visit(source, target));
      if (!(error instanceof SystemError)) continue;
      this.#status = error.code === "ENOENT" ? 2 : 1;
      yield* this.#say(`${source}: ${error.message}`);
      if (error.code === "ENOENT") yield* this.#say(`Skipping ${source}, not a regular file.`);
    }
    return quiet ? 0 : this.#status;
  }

  *#visit(source: string, target: string): Task<void> {
    const { files, stdout } = this.#process;
    const { info, links = "skip", keepDate, place } = this.#options;
    const isLink = (yield* files.probe(target, false))?.type === "symlink";
    if (isLink && links === "skip" && info === undefined) return yield* this.#say(`Skipping symbolic link ${target}.`);
    const stat = yield* files.stat(source);
    if (stat.type !== "file") return yield* this.#say(`Skipping ${source}, not a regular file.`);
    const original = yield* files.readFile(source);
    if (info !== undefined) return yield* stdout.write(this.#describe(original, source));
    const converted = yield* this.#convert(original, source);
    if (!converted) return;
    const path = isLink && links === "follow" ? yield* files.realPath(target) : target;
    yield* files.replace(path, stat.mode, (writer) => writer.write(converted.bytes));
    if (keepDate) yield* files.setAttributes(path, { mtime: stat.mtime });
    const [from, to] = converted.mark.startsWith("UTF-16") ? [`${converted.mark} `, "UTF-8 "] : ["", ""];
    const where = place === "pairs" ? `to ${to}file ${target} in ` : `to ${to}`;
    const style = this.#style === "DOS" && this.#options.mode === "mac" ? "Mac" : this.#style;
    yield* this.#say(`converting ${from}file ${source} ${where}${style} format...`);
  }

  *#convert(bytes: Uint8Array, name: string): Task<{ bytes: Uint8Array; mark: Mark } | undefined> {
    const { binary, double, mode, mark: wanted = this.#style === "DOS" ? "keep" : "remove" } = this.#options;
    const { mark, body } = readMarked(bytes);
    if (this.#process.budget.tick(bytes.length >> 4)) yield turn;
    if (!body) {
      this.#status = 1;
      yield* this.#say(`Skipping UTF-16 file ${name}, an UTF-16 conversion error occurred.`);
      return undefined;
    }
    const odd = binary === "force" ? -1 : findBinary(body);
    if (odd >= 0) {
      const symbol = body[odd]!.toString(16).toUpperCase().padStart(2, "0");
      yield* this.#say(`Binary symbol 0x${symbol} found at line ${1 + countByte(body.subarray(0, odd), newline)}`);
      yield* this.#say(`Skipping binary file ${name}`);
      return undefined;
    }
    const [foreign, ending] = mode === "mac" ? (["mac", "\r"] as const) : (["dos", "\r\n"] as const);
    const toUnix = this.#style === "Unix";
    const replacement = (toUnix ? "\n" : ending).repeat(double ? 2 : 1);
    const text = yield* replaceEndings(body, toUnix ? foreign : "unix", replacement, this.#process.budget);
    const marked = wanted === "add" || (wanted === "keep" && mark !== "no_bom");
    return { bytes: marked ? concatBytes([utf8Mark, text]) : text, mark };
  }

  #describe(bytes: Uint8Array, name: string): string {
    const { info = "", binary } = this.#options;
    const { mark, body = bytes } = readMarked(bytes);
    const { dos, unix, mac } = countEndings(body);
    const isText = findBinary(body) < 0;
    const wouldChange = (this.#style === "Unix" ? dos : unix) > 0 && (isText || binary === "force");
    if (info.includes("c") && !wouldChange) return "";
    const shown = info.includes("p") ? name.slice(name.lastIndexOf("/") + 1) : name;
    return this.#row([`${dos}`, `${unix}`, `${mac}`, mark, isText ? "text" : "binary"], shown);
  }

  #row(cells: readonly string[], name: string): string {
    const { info = "" } = this.#options;
    const letters = /[dumbtc]/.test(info) ? info : "dumbt";
    const padded = cells.map((cell, index) => (index < 3 ? cell.padStart(6) : cell.padEnd(index === 3 ? 8 : 6)));
    const shown = padded.filter((_, index) => letters.includes("dumbt"[index]!)).map((cell) => `  ${cell}`);
    return `${shown.join("")}${shown.length > 0 && name ? "  " : ""}${name}\n`;
  }

  #say(message: string): Task<void> {
    return this.#options.quiet ? done : warn(this.#process, message);
  }
}
