import { sha256 } from "@x/codecs";
import { attempt, SystemError, type Task } from "@x/kernel";
import { copyBytes, orFail, quote, warn } from "@x/utility";
import { Tally } from "../codecs/byte-source.ts";
import { Destination, type Stamp } from "../destination.ts";
import type { Member } from "./header.ts";
import { type Job, shown } from "./job.ts";
import { below, isExcluded, type Named, NamePattern, type Names, type Scope } from "./names.ts";
import type { ArchiveReader } from "./reader.ts";

/** What tar says that it cannot do, if extracting the member fails. */
function actionFor({ kind, target }: Member): string {
  if (kind === "symlink") return `create symlink to ${quote(target)}`;
  if (kind === "link") return `hard link to ${quote(target)}`;
  return kind === "file" ? "open" : kind === "directory" ? "mkdir" : kind === "fifo" ? "mkfifo" : "mknod";
}

/** Picks out the members that the command line names, and lists, extracts or compares them. */
export class Unpacker {
  readonly #job: Job;
  readonly #wanted: readonly (Named & { readonly pattern: NamePattern; found: boolean })[];
  readonly #scope: Scope;
  readonly #destinations = new Map<string, Destination>();

  constructor(job: Job, { names, scope }: Names) {
    this.#job = job;
    this.#wanted = names.map((named) => ({
      ...named,
      pattern: new NamePattern(named.name, named, "member"),
      found: false,
    }));
    this.#scope = scope;
  }

  get hasNames(): boolean {
    return this.#wanted.length > 0;
  }

  /** The directory that a member belongs in, if it is wanted. */
  select({ name }: Member): string | undefined {
    const matching = this.#wanted.filter(({ pattern }) => pattern.matches(name, this.#job.process.budget));
    for (const each of matching) each.found = true;
    if (isExcluded(name, this.#scope, this.#job.process.budget)) return undefined;
    return this.#wanted.length === 0 ? this.#scope.directory : matching[0]?.directory;
  }

  *reportMissing(): Task<void> {
    const { process, options } = this.#job;
    const missing = this.#wanted.filter(({ found }) => !found);
    if (!options.wildcards && missing.some(({ name }) => /[*?[]/.test(name))) {
      yield* warn(process, "Pattern matching characters used in file names");
      yield* warn(process, "Use --wildcards to enable pattern matching, or --no-wildcards to suppress this warning");
    }
    for (const { name } of missing) yield* this.#job.fail(`${shown(name)}: Not found in archive`);
  }

  *run(reader: ArchiveReader): Task<void> {
    const job = this.#job;
    const { list, compare, toStdout, showsTransformed } = job.options;
    for (let member = yield* reader.next(); member; member = yield* reader.next()) {
      const directory = this.select(member);
      if (directory === undefined) continue;
      const name = this.#rename(yield* job.relative(member.name), "r");
      if (name !== "" || list) yield* job.announce(member, showsTransformed ? name : member.name);
      if (name === "" || list) continue;
      if (member.kind === "unsupported")
        yield* job.fail(`${shown(name)}: Sparse and multi-volume members are not supported`);
      else if (compare) yield* this.#compare(reader, member, name, below(directory, name));
      else if (toStdout) yield* reader.copyData(member, job.process.stdout);
      else if (/(^|\/)\.\.(\/|$)/.test(member.name))
        yield* job.fail(`${shown(member.name)}: Member name contains '..'`);
      else yield* this.#extract(reader, member, name, yield* this.#destination(directory));
    }
    for (const destination of this.#destinations.values()) yield* destination.finish();
  }

  #rename(name: string, scope: "r" | "h"): string {
    const { strip } = this.#job.options;
    const transformed = this.#job.transform(name, scope);
    return strip === 0 ? transformed : transformed.split(/\/+/).slice(strip).join("/");
  }

  *#destination(directory: string): Task<Destination> {
    const { process } = this.#job;
    const known = this.#destinations.get(directory);
    if (known) return known;
    yield* orFail(`${shown(directory)}: Cannot open`, process.files.stat(`${directory}/`));
    const destination = new Destination(process, yield* process.files.realPath(directory));
    this.#destinations.set(directory, destination);
    return destination;
  }

  *#extract(reader: ArchiveReader, member: Member, name: string, destination: Destination): Task<void> {
    const job = this.#job;
    const { existing = "overwrite", touches, permissions } = job.options;
    const present = existing === "overwrite" ? undefined : yield* destination.probe(name);
    if (present && (member.kind === "directory" || existing === "skip")) return;
    if (present && existing === "keep") return yield* job.fail(`${shown(name)}: Cannot open: File exists`);
    if (present && present.mtime >= member.mtime)
      return yield* warn(job.process, `Current ${quote(name)} is newer or same age`);

    const mode = permissions === "exact" ? member.mode : member.mode & 0o777 & ~job.process.umask;
    const stamp = { mode, mtime: touches ? undefined : member.mtime };
    const error = yield* attempt(this.#create(reader, member, name, stamp, destination));
    if (error instanceof SystemError) yield* job.fail(`${shown(name)}: Cannot ${actionFor(member)}: ${error.message}`);
  }

  *#create(reader: ArchiveReader, member: Member, name: string, stamp: Stamp, destination: Destination): Task<void> {
    switch (member.kind) {
      case "file":
        return yield* destination.file(name, stamp, (writer) => reader.copyData(member, writer));
      case "directory":
        return yield* destination.directory(name, stamp);
      case "symlink":
        return yield* destination.symlink(name, this.#job.transform(member.target, "s"), stamp.mtime);
      case "link":
        return yield* destination.link(name, this.#rename(member.target, "h"));
      case "fifo":
        return yield* destination.fifo(name, stamp);
      default:
        throw new SystemError("EPERM");
    }
  }

  *#compare(reader: ArchiveReader, member: Member, name: string, path: string): Task<void> {
    const job = this.#job;
    const { files, stdout } = job.process;
    const differs = (what: string): Task<void> => {
      job.status ||= 1;
      return stdout.write(`${shown(name)}: ${what}\n`);
    };
    const stat = yield* attempt(files.lstat(path));
    if (stat instanceof SystemError) {
      job.status ||= 1;
      return yield* warn(job.process, `${shown(name)}: Warning: Cannot stat: ${stat.message}`);
    }
    if (member.kind === "link") return;
    if (stat.type !== member.kind) return yield* differs("File type differs");
    if (stat.type === "symlink") {
      if ((yield* files.readLink(path)) !== member.target) yield* differs("Symlink differs");
      return;
    }
    if (stat.mode !== member.mode) yield* differs("Mode differs");
    if (stat.type !== "file") return;
    if (Math.floor(stat.mtime / 1000) !== Math.floor(member.mtime / 1000)) yield* differs("Mod time differs");
    if (stat.size !== member.size) return yield* differs("Size differs");
    const [stored, current] = [sha256(), sha256()];
    yield* reader.copyData(member, new Tally(undefined, (bytes) => stored.update(bytes)));
    const input = yield* files.open(path);
    yield* copyBytes(input, new Tally(undefined, (bytes) => current.update(bytes)));
    yield* input.close();
    if (stored.hex() !== current.hex()) yield* differs("Contents differ");
  }
}
