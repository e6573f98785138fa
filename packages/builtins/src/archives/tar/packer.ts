import { attempt, type Stat, SystemError, type Task, userId, type Writer } from "@x/kernel";
import {
  applyMode,
  copyBytes,
  type ModeChanges,
  parseDate,
  parseMode,
  timeZone,
  UsageFailure,
  type WalkEntry,
  type WalkVerdict,
  walkTree,
  warn,
} from "@x/utility";
import { deviceNumbers } from "../../files/describe.ts";
import { identityOf, isSameFile } from "../../files/names.ts";
import { Tally } from "../codecs/byte-source.ts";
import { blockSize, formatHeader, type Member, paddingAfter } from "./header.ts";
import { type Job, shown } from "./job.ts";
import { below, isExcluded, type Named, type Scope } from "./names.ts";

const zeros = new Uint8Array(blockSize);

/** Reads `NAME`, `NAME:ID` or `ID`. */
function parseIdentity(text: string): { readonly name: string | undefined; readonly id: number } {
  const [first = "", second] = text.split(":");
  const isNumber = /^\+?\d+$/.test(first);
  const id = second ? Number(second) || 0 : isNumber ? Number(first) : first === "root" ? 0 : userId;
  return { name: isNumber ? undefined : first, id };
}

/** Writes files and trees as members. */
export class Packer {
  /** For `-u`: the times of the members that are there already. */
  readonly known = new Map<string, number>();
  readonly #job: Job;
  readonly #output: Tally;
  readonly #archive: Stat;
  readonly #mode: ModeChanges | undefined;
  /** The first name of each file that has several. */
  readonly #linked = new Map<string, string>();
  readonly #stored: { readonly entry: WalkEntry; readonly typed: string }[] = [];
  #mtime: number | undefined;
  #newerThan = -Infinity;

  constructor(job: Job, output: Writer, archive: Stat) {
    const { mode } = job.options;
    this.#job = job;
    this.#output = new Tally(output);
    this.#archive = archive;
    this.#mode = mode === undefined ? undefined : parseMode(mode);
    if (mode !== undefined && !this.#mode) throw new UsageFailure("Invalid mode given on option");
  }

  /** `offset` is how much of the archive comes before. */
  *pack(names: readonly Named[], offset: number): Task<void> {
    const { process, options } = this.#job;
    if (options.mtime !== undefined) this.#mtime = yield* this.#time(options.mtime);
    if (options.newerThan !== undefined) this.#newerThan = yield* this.#time(options.newerThan);
    for (const named of names) {
      const { name, directory, recurses } = named;
      const root = below(directory, name);
      const typed = (path: string): string => path.slice(root.length - name.length);
      yield* walkTree(process, root, {
        follow: options.dereferences ? "always" : "never",
        maxDepth: recurses ? undefined : 0,
        sameDevice: options.sameDevice,
        reads: true,
        enter: (entry) => this.#add(entry, typed(entry.path), named),
        fail: (failure) =>
          this.#cannot(
            failure.kind === "list" ? "open" : "stat",
            typed(failure.path),
            failure.kind === "loop" ? new SystemError("ELOOP") : failure.error,
          ),
      });
    }
    const record = options.blocking * blockSize;
    const end = offset + this.#output.size;
    yield* this.#output.write(new Uint8Array(Math.ceil((end + 2 * blockSize) / record) * record - end));
  }

  /** For `--remove-files`, once the archive is whole. */
  *removeStored(): Task<void> {
    const { files } = this.#job.process;
    for (const { entry, typed } of this.#stored.reverse()) {
      const isDirectory = entry.type === "directory";
      // A directory cannot be removed under the name `.`, which is what `-C DIR .` calls it.
      const path = entry.path.replace(/(?<=[^/])(\/+\.)+\/*$/, "");
      const error = yield* attempt(isDirectory ? files.removeDirectory(path) : files.unlink(path));
      if (error instanceof SystemError)
        yield* this.#job.fail(`${shown(typed)}: Cannot ${isDirectory ? "rmdir" : "unlink"}: ${error.message}`);
    }
  }

  /** A date, or the time of a file whose name starts with a dot or a slash. */
  *#time(text: string): Task<number> {
    const { process } = this.#job;
    const time = /^[./]/.test(text)
      ? (yield* process.files.probe(text))?.mtime
      : parseDate(text, process.now(), timeZone(process.env.get("TZ")))?.time;
    if (time === undefined) throw new UsageFailure(`Unknown date format or file '${text}'`);
    return time;
  }

  #cannot(action: string, name: string, { message }: SystemError): Task<void> {
    const job = this.#job;
    if (job.options.ignoresFailedReads)
      return warn(job.process, `${shown(name)}: Warning: Cannot ${action}: ${message}`);
    return job.fail(`${shown(name)}: Cannot ${action}: ${message}`);
  }

  #identity(given: string | undefined, { owner }: Stat): { readonly name: string; readonly id: number } {
    const { process, options } = this.#job;
    const { name, id } = given === undefined ? { name: undefined, id: owner } : parseIdentity(given);
    if (options.numericOwner) return { name: "", id };
    return { name: name ?? (id === 0 ? "root" : id === userId ? process.user.name : ""), id };
  }

  *#describe({ path }: WalkEntry, stat: Stat, typed: string): Task<Member> {
    const job = this.#job;
    const { options, process } = job;
    const directory = stat.type === "directory";
    const name = job.transform(yield* job.relative(typed.replace(/(?<=[^/])\/+$/, "")), "r");
    const key = identityOf(stat);
    const first = this.#linked.get(key);
    if (stat.links > 1 && !directory && !first && !options.copiesLinks) this.#linked.set(key, name);
    const { name: owner, id: uid } = this.#identity(options.owner, stat);
    const { name: group, id: gid } = this.#identity(options.group, stat);
    return {
      name: directory && !name.endsWith("/") ? `${name}/` : name,
      kind: first ? "link" : stat.type,
      mode: this.#mode ? applyMode(this.#mode, stat.mode, { directory, umask: process.umask }) : stat.mode,
      size: stat.type === "file" && !first ? stat.size : 0,
      mtime: Math.min(this.#mtime ?? stat.mtime, options.clampsMtime ? stat.mtime : Infinity),
      target: first ?? (stat.type === "symlink" ? job.transform(yield* process.files.readLink(path), "s") : ""),
      device: stat.type === "device" ? deviceNumbers(path, stat) : undefined,
      owner,
      uid,
      group,
      gid,
    };
  }

  *#add(entry: WalkEntry, typed: string, scope: Scope): Task<WalkVerdict> {
    const job = this.#job;
    const { process, options } = job;
    if (isExcluded(typed, scope, process.budget)) return "skip";
    const stat = yield* entry.stat();
    if (stat.type === "file" && isSameFile(stat, this.#archive)) {
      yield* warn(process, `${shown(typed)}: file is the archive; not dumped`);
      return undefined;
    }
    if (stat.type !== "directory" && stat.mtime <= this.#newerThan) return undefined;
    const input = stat.type === "file" ? yield* attempt(process.files.open(entry.path)) : undefined;
    if (input instanceof SystemError) {
      yield* this.#cannot("open", typed, input);
      return undefined;
    }
    const member = yield* this.#describe(entry, stat, typed);
    const header = formatHeader(member, options.format ?? (options.posix ? "pax" : "gnu"));
    if (!header) yield* job.fail(`${shown(typed)}: file name is too long (cannot be split); not dumped`);
    else if (stat.mtime >= (this.known.get(member.name) ?? -Infinity) + 1000) {
      const listed = stat.type === "directory" && !typed.endsWith("/") ? `${typed}/` : typed;
      yield* job.announce(member, options.showsTransformed ? member.name : listed);
      yield* this.#output.write(header);
      const copied = input ? yield* copyBytes(input, this.#output, member.size) : 0;
      process.budget.charge(copied >> 6);
      if (copied < member.size)
        yield* job.fail(`${shown(typed)}: File shrank by ${member.size - copied} bytes; padding with zeros`);
      for (let left = member.size - copied + paddingAfter(member.size); left > 0; left -= zeros.length)
        yield* this.#output.write(zeros.subarray(0, left));
      if (options.removesFiles) this.#stored.push({ entry, typed });
    }
    if (input) yield* input.close();
    return undefined;
  }
}
