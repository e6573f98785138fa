import { nameOf, type Process, type Stat, SystemError, type Task, type Writer } from "@x/kernel";
import { tryInput, UsageFailure, walkTree } from "@x/utility";
import { ByteSource, Tally } from "../codecs/byte-source.ts";
import { Corrupt, decodeAll, type Origin } from "../codecs/codec.ts";
import { peekHeader } from "../codecs/gzip.ts";
import { type Complaint, type Format, phrase } from "./formats.ts";
import type { CompressOptions } from "./options.ts";

const ratio = (packed: number, plain: number): string =>
  `${(plain ? (100 * (plain - packed)) / plain : 0).toFixed(1).padStart(5)}%`;

/** One run of gzip or one of its kin. An input is removed only after its output is whole. */
export class Compressor {
  readonly #process: Process;
  readonly #format: Format;
  readonly #options: CompressOptions;
  readonly #suffixes: Format["suffixes"];
  readonly #level: number;
  readonly #listed: { packed: number; plain: number; overhead: number }[] = [];
  #status = 0;

  constructor(process: Process, format: Format, options: CompressOptions) {
    const [least, usual, most] = format.levels;
    if (options.suffix === "" || options.suffix?.includes("/"))
      throw new UsageFailure(`invalid suffix '${options.suffix}'`);
    this.#process = process;
    this.#format = format;
    this.#options = options;
    this.#suffixes = options.suffix ? [[options.suffix, ""], ...format.suffixes] : format.suffixes;
    this.#level = Math.max(
      least,
      Math.min(most, options.level ?? (options.fast ? least : options.best ? most : usual)),
    );
  }

  *run(names: readonly string[]): Task<number> {
    if (this.#options.output !== undefined && names.length > 1) throw new UsageFailure("-o takes one input file");
    for (const name of names.length > 0 ? names : ["-"]) {
      const isTree = this.#options.recursive && (yield* this.#process.files.probe(name))?.type === "directory";
      if (!isTree) yield* this.#handle(name);
      else {
        yield* walkTree(this.#process, name, {
          enter: ({ type, path }) => (type === "file" && this.#isWanted(path) ? this.#handle(path) : undefined),
          fail: ({ path }) => this.#complain(["$: %: cannot be read", 1], path),
        });
      }
    }
    if (this.#listed.length > 1 && !this.#options.quiet) {
      const sum = (key: "packed" | "plain"): number => this.#listed.reduce((total, row) => total + row[key], 0);
      yield* this.#printRow(sum("packed"), sum("plain"), this.#listed.at(-1)!.overhead, "(totals)");
    }
    return this.#status;
  }

  #suffixOf(name: string): readonly [string, string] | undefined {
    return this.#suffixes.find(([suffix]) => nameOf(name).length > suffix.length && name.endsWith(suffix));
  }

  #isWanted(name: string): boolean {
    return (this.#options.mode === "compress") === (this.#suffixOf(name) === undefined);
  }

  *#complain(complaint: Complaint, name: string, detail = ""): Task<undefined> {
    const status = complaint[1];
    const isWarning = status === 0 || (status === 2 && this.#format.name !== "bzip2");
    if (!isWarning || this.#status === 0) this.#status = status;
    const program =
      this.#format.name === "gzip" || this.#format.name === "zstd" ? this.#format.name : this.#process.name;
    const message = phrase(complaint, program, name === "-" ? this.#format.stdinName : name, this.#suffixOf(name)?.[0]);
    if (!isWarning || !this.#options.quiet) yield* this.#process.stderr.write(`${message}${detail}\n`);
    return undefined;
  }

  *#handle(operand: string): Task<void> {
    const { files } = this.#process;
    const { complaints, name: tool } = this.#format;
    const guesses = tool === "gzip" && this.#options.mode !== "compress" && operand !== "-" && !this.#suffixOf(operand);
    const name = guesses && !(yield* files.probe(operand, false)) ? operand + this.#suffixes[0]![0] : operand;
    const input = yield* tryInput(this.#process, name);
    if (input instanceof SystemError) {
      const ending = tool === "bzip2" ? "." : tool === "zstd" ? " -- ignored " : "";
      return yield* this.#complain(complaints.missing, name, input.message + ending);
    }
    try {
      const stat = yield* input.stat();
      if (stat.type === "directory") yield* this.#complain(complaints.directory, name);
      else yield* this.#route(name, stat, new ByteSource(this.#process, input));
    } catch (error) {
      if (error instanceof Corrupt) yield* this.#complain(complaints[error.problem], name);
      else if (error instanceof SystemError) yield* this.#complain(["$: %: ", 1], name, error.message);
      else throw error;
    } finally {
      yield* input.close();
    }
  }

  *#route(name: string, stat: Stat, source: ByteSource): Task<void> {
    const { mode, toStdout, output, lists, naming, verbose } = this.#options;
    const isFile = name !== "-" && stat.type === "file";
    const origin =
      naming === "omit" || stat.type !== "file" ? {} : { name: isFile ? nameOf(name) : undefined, mtime: stat.mtime };
    if (lists) return yield* this.#list(name, source);
    if (mode !== "test" && (output !== undefined || (!toStdout && name !== "-")))
      return yield* this.#toFile(name, stat, source, origin);
    yield* this.#convert(name, source, mode === "test" ? new Tally() : this.#process.stdout, origin);
    if (verbose && mode === "test") yield* this.#process.stderr.write(`${name}:\t OK\n`);
  }

  *#convert(name: string, source: ByteSource, output: Writer, origin: Origin): Task<void> {
    const { codec, complaints } = this.#format;
    const { mode, force, toStdout } = this.#options;
    if (mode === "compress") return yield* codec.encode(this.#process, source, output, this.#level, origin);
    const mayCopy = force && mode === "decompress" && (toStdout || name === "-");
    if (mayCopy && !codec.recognizes(yield* source.peek(6))) return yield* source.copy(Infinity, output);
    if (!(yield* decodeAll(codec, this.#process, source, output))) return;
    if (complaints.garbage[1] === 1) throw new Corrupt("data");
    yield* this.#complain(complaints.garbage, name);
  }

  #plainName(name: string): string | undefined {
    const found = this.#suffixOf(name);
    return found && name.slice(0, -found[0].length) + found[1];
  }

  *#targetFor(name: string, stat: Stat): Task<string | undefined> {
    const { complaints, name: tool } = this.#format;
    const { mode, force, keeps } = this.#options;
    const isLink = (yield* this.#process.files.lstat(name)).type === "symlink";
    if (stat.type !== "file" || (isLink && !force))
      return yield* this.#complain(["$: % is not a regular file -- ignored", 1], name);
    if (stat.links > 1 && !force && !keeps && tool !== "zstd") {
      const others = `${stat.links - 1} other link${stat.links > 2 ? "s" : ""}`;
      return yield* this.#complain([`$: % has ${others} -- file ignored`, complaints.directory[1]], name);
    }
    if (mode === "compress") {
      const refuses = this.#suffixOf(name) && tool !== "zstd" && !(force && tool === "gzip");
      return refuses ? yield* this.#complain(complaints.hasSuffix, name) : name + this.#suffixes[0]![0];
    }
    const plain = this.#plainName(name) ?? (yield* this.#complain(complaints.unknownSuffix, name));
    return plain ?? (tool === "bzip2" ? `${name}.out` : undefined);
  }

  *#toFile(name: string, stat: Stat, source: ByteSource, origin: Origin): Task<void> {
    const { files, stderr, umask } = this.#process;
    const { mode, force, keeps, removes, naming, output, verbose } = this.#options;
    const { codec, name: tool } = this.#format;
    if (tool === "xz" && mode === "decompress" && !codec.recognizes(yield* source.peek(6))) throw new Corrupt("format");
    let target = output ?? (yield* this.#targetFor(name, stat));
    if (target === undefined) return;
    const restores = mode === "decompress" && naming === "keep" && codec.recognizes(yield* source.peek(6));
    const saved: Origin = restores ? yield* peekHeader(source) : {};
    if (saved.name) target = target.slice(0, target.lastIndexOf("/") + 1) + nameOf(saved.name);
    const existing = yield* files.probe(target, false);
    if (existing?.type === "device")
      return yield* this.#convert(name, source, yield* files.open(target, "write"), origin);
    if (existing && (!force || existing.inode === stat.inode))
      return yield* this.#complain(this.#format.complaints.exists, target);

    let size = 0;
    const permissions = stat.type === "file" ? stat.mode : 0o666 & ~umask;
    yield* files.replace(target, permissions, (writer) => {
      const tally = new Tally(writer, ({ length }) => {
        size += length;
      });
      return this.#convert(name, source, tally, origin);
    });
    yield* files.setAttributes(target, { atime: stat.atime, mtime: saved.mtime ?? stat.mtime });
    const removesInput = name !== "-" && (tool === "zstd" ? removes : !keeps);
    if (removesInput) yield* files.unlink(name);
    const saving = mode === "compress" ? ratio(size, source.consumed) : ratio(source.consumed, size);
    if (verbose)
      yield* stderr.write(`${name}:\t${saving} -- ${removesInput ? "replaced with" : "created"} ${target}\n`);
  }

  *#list(name: string, source: ByteSource): Task<void> {
    const { codec } = this.#format;
    if (!codec.recognizes(yield* source.peek(6))) throw new Corrupt("format");
    const overhead = (yield* peekHeader(source)).size + 8;
    const tally = new Tally();
    yield* decodeAll(codec, this.#process, source, tally);
    if (this.#listed.push({ packed: source.consumed, plain: tally.size, overhead }) === 1 && !this.#options.quiet) {
      yield* this.#process.stdout.write("         compressed        uncompressed  ratio uncompressed_name\n");
    }
    yield* this.#printRow(
      source.consumed,
      tally.size,
      overhead,
      name === "-" ? "stdout" : (this.#plainName(name) ?? name),
    );
  }

  #printRow(packed: number, plain: number, overhead: number, name: string): Task<void> {
    const sizes = [packed, plain].map((size) => `${size}`.padStart(19)).join(" ");
    return this.#process.stdout.write(`${sizes} ${ratio(packed - overhead, plain)} ${name}\n`);
  }
}
