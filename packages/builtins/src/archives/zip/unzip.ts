import {
  attempt,
  BufferedWriter,
  decode,
  nameOf,
  type Process,
  type Stream,
  SystemError,
  type Task,
  type Writer,
} from "@x/kernel";
import {
  counter,
  defineUtility,
  flag,
  type OptionValues,
  requireOperands,
  text,
  timeZone,
  type Utility,
  unsupported,
} from "@x/utility";
import { Tally } from "../codecs/byte-source.ts";
import { Crc32 } from "../codecs/checksums.ts";
import { Corrupt } from "../codecs/codec.ts";
import { inflateSized } from "../codecs/deflate.ts";
import { Destination } from "../destination.ts";
import { type Entry, fileTypes, methods, openEntry, readDirectory } from "./directory.ts";
import { formatListing } from "./listing.ts";
import { eachArchive, extraBytesWarning, Selection, status } from "./reading.ts";
import { zipinfo } from "./zipinfo.ts";

const unzipOptions = {
  lists: flag("-l", "list the entries"),
  listsWide: flag("-v", "list them with sizes, methods and checksums"),
  tests: flag("-t", "test the entries"),
  pipes: flag("-p", "extract to standard output"),
  showsComment: flag("-z", "print the archive's comment"),
  directory: text("-d DIR", "extract into DIR"),
  excludes: flag("-x", "leave out the names that follow"),
  overwrites: flag("-o", "overwrite files"),
  neverOverwrites: flag("-n", "never overwrite files"),
  updates: flag("-u", "extract only what is new or newer"),
  freshens: flag("-f", "extract only what is newer"),
  junksPaths: flag("-j", "make no directories"),
  ignoresCase: flag("-C", "match names without regard to case"),
  skipsTimes: counter("-D", "do not restore the times of directories; twice, of files"),
  quiet: counter("-q", "print less"),
  password: unsupported("-P PASSWORD"),
};

type UnzipOptions = OptionValues<typeof unzipOptions>;

const longestLink = 4096;

const extractor = defineUtility({
  name: "unzip",
  summary: "list, test and extract zip archives",
  usage: "[OPTION]... ARCHIVE [NAME]... [-x NAME...] [-d DIR]",
  notes: "With -Z as its first option it is zipinfo.",
  version: "(nacre, compatible with Info-ZIP) 6.00",
  usageStatus: 10,
  options: unzipOptions,
  *run(process, options, operands, given) {
    requireOperands(operands, 1);
    const selection = new Selection(process, operands, given, options.ignoresCase);
    const { stdout, stderr } = process;
    const { quiet, pipes, tests } = options;
    const layout = { gaps: quiet || pipes ? undefined : stdout, summary: pipes ? undefined : tests ? stdout : stderr };
    return yield* eachArchive(process, "unzip", operands[0]!, layout, ({ name, archive }) =>
      new Unzipper(process, options, name, archive).run(selection),
    );
  },
});

/** With `-Z` first, the other arguments are those of `zipinfo`. */
export const unzip: Utility = {
  ...extractor,
  run(process) {
    const [name, first = "", ...rest] = process.argv;
    if (!first.startsWith("-Z")) return extractor.run(process);
    process.argv = [name!, ...(first === "-Z" ? [] : [`-${first.slice(2)}`]), ...rest];
    return zipinfo.run(process);
  },
};

class Unzipper {
  readonly #process: Process;
  #expanded = 0;
  readonly #options: UnzipOptions;
  readonly #name: string;
  readonly #archive: Stream;
  #status = 0;
  #hasAsked = false;

  constructor(process: Process, options: UnzipOptions, name: string, archive: Stream) {
    this.#process = process;
    this.#options = options;
    this.#name = name;
    this.#archive = archive;
  }

  #say(message: string): Task<void> {
    const { quiet, pipes } = this.#options;
    return this.#process.stdout.write(quiet || pipes ? "" : message);
  }

  #complain(message: string, code: number): Task<void> {
    this.#status = Math.max(this.#status, code);
    return this.#process.stderr.write(`${message}\n`);
  }

  *run(selection: Selection): Task<number> {
    yield* this.#say(`Archive:  ${this.#name}\n`);
    try {
      const { entries, comment, shift } = yield* readDirectory(this.#process, this.#archive);
      if (comment.length > 0) yield* this.#say(decode(comment).replace(/\n?$/, "\n"));
      if (shift > 0) yield* this.#complain(extraBytesWarning(this.#name, shift), status.warning);
      if (entries.length === 0) yield* this.#complain(`warning [${this.#name}]:  zipfile is empty`, status.warning);
      else if (!this.#options.showsComment) yield* this.#handle(entries, selection);
    } catch (error) {
      if (!(error instanceof Corrupt)) throw error;
      yield* this.#complain(`unzip:  cannot find zipfile directory in ${this.#name}`, status.noArchive);
    }
    return this.#status;
  }

  *#handle(all: readonly Entry[], selection: Selection): Task<void> {
    const { lists, listsWide, tests, pipes, quiet, directory = "." } = this.#options;
    const { stdout, env, files } = this.#process;
    const entries = selection.choose(all);
    if (entries.length === 0) this.#status = status.noMatch;
    if (lists || listsWide)
      return yield* stdout.write(formatListing(entries, timeZone(env.get("TZ")), listsWide, quiet > 1));
    if (!tests && !pipes && (yield* files.probe(directory))?.type !== "directory") {
      const error = yield* attempt(files.makeDirectory(directory));
      if (error instanceof SystemError) {
        const message = `checkdir:  cannot create extraction directory: ${directory}\n           ${error.message}`;
        return yield* this.#complain(message, status.damaged);
      }
    }
    const destination = tests || pipes ? undefined : new Destination(this.#process, yield* files.realPath(directory));
    for (const entry of entries) yield* this.#handleEntry(entry, destination);
    if (destination) yield* destination.finish();
    for (const caution of selection.cautions(all)) yield* this.#complain(caution, status.noMatch);
    if (!tests || quiet > 1) return;
    const verdict =
      this.#status <= status.warning
        ? "No errors detected in compressed data of"
        : "At least one error was detected in";
    yield* stdout.write(`${verdict} ${this.#name}.\n`);
  }

  *#handleEntry(entry: Entry, destination: Destination | undefined): Task<void> {
    const { name, flags, method } = entry;
    if (flags & 1 || (method !== methods.stored && method !== methods.deflated)) {
      return yield* this.#complain(
        `   skipping: ${name.padEnd(22)}  ${flags & 1 ? "encryption" : `compression method ${method}`} is not supported`,
        status.unsupported,
      );
    }
    try {
      if (destination) yield* this.#extract(entry, destination);
      else yield* this.#copy(entry, this.#options.pipes ? this.#process.stdout : new Tally());
      if (!destination) yield* this.#say(`    testing: ${name.padEnd(22)}   OK\n`);
    } catch (error) {
      if (error instanceof Corrupt)
        yield* this.#complain(
          `${name}: ${error.problem === "checksum" ? "bad CRC" : "invalid compressed data"}`,
          status.damaged,
        );
      else if (error instanceof SystemError)
        yield* this.#complain(`error:  cannot create ${name}\n        ${error.message}`, status.cannotWrite);
      else throw error;
    }
  }

  *#copy(entry: Entry, output: Writer): Task<void> {
    const source = yield* openEntry(this.#process, this.#archive, entry);
    this.#expanded += entry.size;
    this.#process.budget.require("maxArchiveBytes", this.#expanded);
    const crc = new Crc32();
    const tally: Tally = new Tally(output, (bytes) => {
      if (tally.size > entry.size) throw new Corrupt("data");
      crc.update(bytes);
    });
    yield* entry.method === methods.stored
      ? source.copy(entry.size, tally)
      : inflateSized(this.#process, source, tally, entry.packedSize, entry.size);
    if (crc.value !== entry.crc) throw new Corrupt("checksum");
  }

  /** There is no terminal, so the answer to the question is that nothing is overwritten. */
  *#mayWrite(entry: Entry, name: string, shown: string, destination: Destination): Task<boolean> {
    const { overwrites, neverOverwrites, updates, freshens } = this.#options;
    const existing = yield* destination.probe(name);
    if (!existing) return !freshens;
    if (neverOverwrites || ((updates || freshens) && existing.mtime >= entry.mtime)) return false;
    if (overwrites || this.#hasAsked) return overwrites;
    this.#hasAsked = true;
    yield* this.#complain(
      `replace ${shown}? [y]es, [n]o, [A]ll, [N]one, [r]ename:  NULL\n(EOF or read error, treating as "[N]one" ...)`,
      status.warning,
    );
    return false;
  }

  *#extract(entry: Entry, destination: Destination): Task<void> {
    const { junksPaths, directory, skipsTimes, freshens } = this.#options;
    const parts = entry.name.split("/");
    if (parts[0] === "" || parts.includes(".."))
      yield* this.#complain(`warning:  skipped "/" or "../" path component(s) in ${entry.name}`, status.warning);
    const name = junksPaths ? nameOf(entry.name) : parts.filter((part) => part !== ".." && part !== "").join("/");
    const shown = directory === undefined ? name : `${directory.replace(/\/$/, "")}/${name}`;
    const isDirectory = entry.name.endsWith("/");
    const mode = entry.mode & 0o777 || (isDirectory ? 0o777 : 0o666) & ~this.#process.umask;
    const stamp = { mode, mtime: skipsTimes > (isDirectory ? 0 : 1) ? undefined : entry.mtime };
    if (isDirectory) {
      if (junksPaths || freshens || (yield* destination.probe(name))) return;
      yield* destination.directory(name, stamp);
      return yield* this.#say(`   creating: ${shown}/\n`);
    }
    if (!(yield* this.#mayWrite(entry, name, shown, destination))) return;
    if ((entry.mode & 0o170000) === fileTypes.symlink && entry.size < longestLink) {
      let target = "";
      const collector = new BufferedWriter(
        new Tally(undefined, (bytes) => {
          target = decode(bytes);
        }),
      );
      yield* this.#copy(entry, collector);
      yield* collector.flush();
      yield* destination.symlink(name, target);
      return yield* this.#say(`    linking: ${shown.padEnd(22)}  -> ${target} \n`);
    }
    yield* destination.file(name, stamp, (writer) => this.#copy(entry, writer));
    yield* this.#say(`${entry.method === methods.stored ? " extracting" : "  inflating"}: ${shown.padEnd(22)}  \n`);
  }
}
