import { abridge, type Process, type Task } from "@x/kernel";
import { escapeUnprintable, formatPermissions, formatTime, timeZone, warn } from "@x/utility";
import type { Member } from "./header.ts";
import { compileTransforms, type Transform } from "./names.ts";
import type { TarOptions } from "./options.ts";

const letters = { file: "-", link: "h", symlink: "l", directory: "d", fifo: "p", device: "c", unsupported: "-" };

export const shown = (name: string): string => escapeUnprintable(abridge(name).replaceAll("\\", "\\\\"));

/** What every operation of one run of tar shares: its options, its listing and its complaints. */
export class Job {
  readonly process: Process;
  readonly options: TarOptions;
  readonly transform: Transform;
  status = 0;
  readonly #removedPrefixes = new Set<string>();
  /** The column for owner and size grows as it needs to. */
  #ownerWidth = 19;

  constructor(process: Process, options: TarOptions) {
    this.process = process;
    this.options = options;
    this.transform = compileTransforms(options.transforms, process.budget);
  }

  fail(message: string): Task<void> {
    this.status = 2;
    return warn(this.process, message);
  }

  /** Takes off leading slashes and all up to the last `..`, and says so once for each such prefix. */
  *relative(name: string): Task<string> {
    const prefix = this.options.absoluteNames ? "" : /^(?:(?:.*\/)?\.\.(?:\/|$))?\/*/s.exec(name)![0];
    if (prefix !== "" && !this.#removedPrefixes.has(prefix)) {
      this.#removedPrefixes.add(prefix);
      yield* warn(this.process, `Removing leading \`${prefix}' from member names`);
    }
    return name.slice(prefix.length) || ".";
  }

  *announce(member: Member, name: string): Task<void> {
    const { list, create, archive, toStdout } = this.options;
    const verbosity = this.options.verbosity + Number(list);
    if (verbosity === 0) return;
    const output = toStdout || (create && archive === "-") ? this.process.stderr : this.process.stdout;
    yield* output.write(`${verbosity > 1 ? this.#describe(member, name) : shown(name)}\n`);
  }

  #describe({ kind, mode, owner, group, uid, gid, size: bytes, device, mtime, target }: Member, name: string): string {
    const size = device?.join() ?? bytes;
    const { numericOwner, fullTime, utc } = this.options;
    const owners = `${(!numericOwner && owner) || uid}/${(!numericOwner && group) || gid} `;
    this.#ownerWidth = Math.max(this.#ownerWidth, `${owners}${size}`.length);
    const time = formatTime(
      fullTime ? "%F %T" : "%F %R",
      mtime,
      timeZone(utc ? undefined : this.process.env.get("TZ")),
    );
    const link = kind === "symlink" || kind === "link" ? ` ${kind === "link" ? "link to" : "->"} ${shown(target)}` : "";
    return `${letters[kind]}${formatPermissions(mode)} ${owners}${`${size}`.padStart(this.#ownerWidth - owners.length)} ${time} ${shown(name)}${link}`;
  }
}
