import { ifPossible } from "@x/host-node/internal";
import { done, type FileSystem, runTaskSync, SystemError, type Task, turn } from "@x/kernel";
import { readWhole, scanFile } from "@x/review/content";
import { causeOf, codeOf } from "../errors.ts";
import { Content } from "./content.ts";
import { hashOf } from "./hash.ts";
import { LogFile } from "./log-file.ts";

/** A larger file is copied piece by piece. */
const maxWholeBytes = 4 * 2 ** 20;

/** Content by its SHA-256, laid end to end in a file. */
export class ContentStore {
  /** What has been added since the journal last named its content. */
  readonly unrecorded = new Set<Content>();
  readonly #byHash = new Map<string, Content>();
  /** The session's file once it has one, and until then a temporary one, made when it is first needed. */
  #file: LogFile | undefined;

  get size(): number {
    return this.#file?.end ?? 0;
  }

  get(hash: string): Content | undefined {
    return this.#byHash.get(hash);
  }

  /** Takes note of content that an earlier process wrote. */
  recall(content: Content): void {
    this.#byHash.set(content.hash, content);
  }

  forget(hash: string): void {
    this.#byHash.delete(hash);
  }

  appendTo(file: LogFile): void {
    this.#file = file;
  }

  /** It does not fail on a full disk, so that the changes can still be reviewed and applied. */
  add(bytes: Uint8Array): Content {
    const hash = hashOf(bytes);
    const known = this.#byHash.get(hash);
    if (known) return known;
    const place = ifPossible(() => ({ file: this.#open(), offset: this.#open().append(bytes) }));
    return this.#enter(new Content(hash, bytes.length, place ?? bytes, true));
  }

  /** Adds a file that had this size just now. Between the pieces of a large one, others get a turn. */
  *addFile(fileSystem: FileSystem, path: string, size: number): Task<Content> {
    if (size <= maxWholeBytes) return this.add(yield* readWhole(fileSystem, path));
    const file = onStore(() => this.#open());
    const offset = file.end;
    let position = offset;
    let isKept = false;
    file.end += size;
    try {
      const scan = yield* scanFile(fileSystem, path, function* (chunk) {
        if (position + chunk.length > offset + size) throw new SystemError("EBUSY", "The file is being written");
        onStore(() => file.write(position, chunk));
        position += chunk.length;
        yield turn;
      });
      isKept = !this.#byHash.has(scan.hash);
      return this.#byHash.get(scan.hash) ?? this.#enter(new Content(scan.hash, scan.size, { file, offset }, true));
    } finally {
      if (!isKept && file.end === offset + size) file.end = offset;
    }
  }

  /** Takes in content of another store. It is copied when the journal next names it. */
  adopt({ hash, size, place }: Content): void {
    if (!this.#byHash.has(hash)) this.#enter(new Content(hash, size, place, false));
  }

  /** Lets go of what a record that could not be written was to name, so that a smaller one may still fit. */
  forgetUnrecorded(): void {
    for (const { hash } of this.unrecorded) this.#byHash.delete(hash);
    this.unrecorded.clear();
  }

  /** Makes sure that content lies in this file, and gives where. */
  place(content: Content, file: LogFile): number {
    const { place } = content;
    if (!(place instanceof Uint8Array) && place.file === file) return place.offset;
    const offset = file.end;
    runTaskSync(
      content.stream((chunk) => {
        file.append(chunk);
        return done;
      }),
    );
    return offset;
  }

  /** Goes on in another file, which holds only this content, at these offsets. */
  moveTo(file: LogFile, offsets: ReadonlyMap<Content, number>): void {
    this.#file = file;
    this.#byHash.clear();
    this.unrecorded.clear();
    for (const [content, offset] of offsets) {
      content.place = { file, offset };
      this.#byHash.set(content.hash, content);
    }
  }

  /** Forgets what lay in a file that has been written over, and goes on in a temporary one. */
  abandon(file: LogFile): void {
    for (const content of this.#byHash.values()) {
      if (content.place instanceof Uint8Array || content.place.file !== file) continue;
      this.#byHash.delete(content.hash);
      this.unrecorded.delete(content);
    }
    this.#file = undefined;
  }

  close(): void {
    this.#file?.close();
  }

  #open(): LogFile {
    this.#file ??= LogFile.temporary();
    return this.#file;
  }

  #enter(content: Content): Content {
    this.#byHash.set(content.hash, content);
    this.unrecorded.add(content);
    return content;
  }
}

/** A script may be the one that hears of the failure, so it names no path of the host. */
function onStore<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw new SystemError(codeOf(error) === "ENOSPC" ? "ENOSPC" : "EIO", `Cannot keep a copy: ${causeOf(error)}`);
  }
}
