import { closeSync, fdatasyncSync, fsyncSync, ftruncateSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { decode, done, encode, runTaskSync } from "@x/kernel";
import { WorkspaceError } from "../errors.ts";
import { Content } from "./content.ts";
import type { ContentStore } from "./content-store.ts";
import { hashOf } from "./hash.ts";
import { LogFile } from "./log-file.ts";

const format = 2;
const digits = 16;
const hexadecimal = (number: number): string => number.toString(16).padStart(digits, "0");
/** It gives how much of the file is known to have reached the device. What fails before there is damage. */
const headerFor = (flushed: number): Uint8Array => encode(`nacre-session ${format} ${hexadecimal(flushed)}\n`);
const headerBytes = headerFor(0).length;
/** A frame's head gives where its record lies, the record's size and its hash. Content fills the gap between the two. */
const headPattern = /^([0-9a-f]{16}) ([0-9a-f]{16}) ([0-9a-f]{64})\n$/;
const headBytes = 2 * digits + 64 + 3;

interface Frame<Record> {
  readonly contents: readonly (readonly [hash: string, offset: number, size: number])[];
  readonly record: Record;
}

/** A session file: records that are appended, each after the content that it is the first to name. */
export class Journal<Record> {
  readonly #path: string;
  readonly #contents: ContentStore;
  #file: LogFile | undefined;
  /** Where the head of the next frame goes. */
  #head = 0;
  /** The file's first line as it was last read or written. */
  #header = "";

  constructor(path: string, contents: ContentStore) {
    this.#path = path;
    this.#contents = contents;
  }

  /** Whether a record can be appended. If not, the file must be written anew. */
  get isOpen(): boolean {
    const [own, named] = [this.#file?.stat(), statSync(this.#path, { throwIfNoEntry: false })];
    return own !== undefined && own.ino === named?.ino && own.dev === named.dev;
  }

  /** Reads every record, and tells the store of their content. A frame that a kill has cut short is left out. */
  load(writable: boolean): Record[] {
    const file = new LogFile(this.#path, writable ? "r+" : "r");
    try {
      const records = this.#readFrames(file);
      if (writable) this.#goOnIn(file, this.#head);
      return records;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /** Tells whether something else has cut the file short or written over it, and if so stops relying on it. */
  noticeLoss(): boolean {
    const file = this.#file;
    if (!file || (file.stat().size >= this.#head && decode(file.read(0, headerBytes)) === this.#header)) return false;
    this.#contents.abandon(file);
    this.#file = undefined;
    return true;
  }

  /** With `flush`, it returns once the record would outlast a power cut. If it fails, the earlier records stand. */
  append(record: Record, flush = true): void {
    const file = this.#file!;
    const { unrecorded } = this.#contents;
    const offsets = new Map([...unrecorded].map((content) => [content, this.#contents.place(content, file)]));
    for (const [content, offset] of offsets) content.place = { file, offset };
    writeFrame(file, this.#head, offsets, record);
    if (flush) this.#flushTo(file.end);
    unrecorded.clear();
    this.#head = file.end;
    file.end += headBytes;
  }

  /** Makes all the records outlast a power cut. */
  flush(): void {
    this.#flushTo(this.#head);
  }

  /** Replaces the file, whole or not at all, by one with just this record and this content. */
  rewrite(record: Record, live: Iterable<Content>): void {
    const draft = `${this.#path}.draft`;
    rmSync(draft, { force: true });
    const file = new LogFile(draft, "wx+");
    const offsets = new Map<Content, number>();
    try {
      file.end = headerBytes + headBytes;
      for (const content of live) offsets.set(content, this.#contents.place(content, file));
      writeFrame(file, headerBytes, offsets, record);
      file.write(0, headerFor(file.end));
      fsyncSync(file.descriptor);
      renameSync(draft, this.#path);
    } catch (error) {
      file.close();
      rmSync(draft, { force: true });
      throw error;
    }
    flushDirectory(dirname(this.#path));
    this.#contents.moveTo(file, offsets);
    this.#goOnIn(file, file.end);
  }

  #goOnIn(file: LogFile, end: number): void {
    // What a killed process left beyond the last frame must not pass for a part of the next.
    if (file.stat().size > end) ftruncateSync(file.descriptor, end);
    this.#file = file;
    this.#header = decode(file.read(0, headerBytes));
    this.#head = end;
    file.end = end + headBytes;
    this.#contents.appendTo(file);
  }

  #flushTo(end: number): void {
    const file = this.#file!;
    fdatasyncSync(file.descriptor);
    const header = headerFor(end);
    file.write(0, header);
    this.#header = decode(header);
  }

  #readFrames(file: LogFile): Record[] {
    const flushed = parseHeader(decode(file.read(0, headerBytes)));
    if (file.end < flushed) throw damaged("its end is missing");
    const records: Record[] = [];
    for (this.#head = headerBytes; ; ) {
      const found = readFrame<Record>(file, this.#head);
      const contents = found?.contents.map(([hash, offset, size]) => new Content(hash, size, { file, offset }, false));
      const isWhole = found && (found.end <= flushed || contents!.every(isSound));
      if (!isWhole && (this.#head < flushed || records.length === 0)) throw damaged("its checksum is wrong");
      if (!isWhole) return records;
      for (const content of contents!) this.#contents.recall(content);
      records.push(found.record);
      this.#head = found.end;
    }
  }
}

function parseHeader(text: string): number {
  const [, version, flushed] = /^nacre-session (\d+) (?:([0-9a-f]{16})\n$)?/.exec(text) ?? [];
  if (!version) throw new WorkspaceError("damaged", "this is not a session of nacre's");
  if (Number(version) > format)
    throw new WorkspaceError("damaged", `it has format ${version}, and this nacre reads up to ${format}; upgrade it`);
  if (!flushed) throw damaged("its first line is wrong");
  return Number.parseInt(flushed, 16);
}

function writeFrame<Record>(file: LogFile, head: number, offsets: ReadonlyMap<Content, number>, record: Record): void {
  const contents = [...offsets].map(([{ hash, size }, offset]) => [hash, offset, size] as const);
  const bytes = encode(`${JSON.stringify({ contents, record } satisfies Frame<Record>)}\n`);
  const position = file.append(bytes);
  file.write(head, encode(`${hexadecimal(position)} ${hexadecimal(bytes.length)} ${hashOf(bytes)}\n`));
}

function readFrame<Record>(file: LogFile, head: number): (Frame<Record> & { readonly end: number }) | undefined {
  const [, start = "", size = "", hash] = headPattern.exec(decode(file.read(head, headBytes))) ?? [];
  const [position, length] = [Number.parseInt(start, 16), Number.parseInt(size, 16)];
  if (!(position > head && position + length <= file.end)) return undefined;
  const bytes = file.read(position, length);
  return hashOf(bytes) === hash ? { ...JSON.parse(decode(bytes)), end: position + length } : undefined;
}

/** After a power cut, a record may have reached the device without its content. */
function isSound(content: Content): boolean {
  return ifPossible(() => runTaskSync(content.stream(() => done)) === undefined) ?? false;
}

/** Windows cannot open a directory, and does not need to. */
function flushDirectory(path: string): void {
  const descriptor = ifPossible(() => openSync(path, "r"));
  if (descriptor === undefined) return;
  ifPossible(() => fsyncSync(descriptor));
  closeSync(descriptor);
}

function damaged(why: string): WorkspaceError {
  return new WorkspaceError("damaged", `the session is damaged: ${why}`);
}
