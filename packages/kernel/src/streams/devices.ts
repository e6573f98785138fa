import { SystemError } from "../files/errors.ts";
import type { Stat } from "../files/file-system.ts";
import { done, just, type Task } from "../tasks/task.ts";
import type { Data } from "../text/utf8.ts";
import { chunkSize, Stream } from "./stream.ts";

type Produce = (length: number) => Uint8Array | undefined;

const zeros: Produce = (length) => new Uint8Array(length);
const random: Produce = (length) => crypto.getRandomValues(new Uint8Array(length));

/** What reading each character device gives. */
export const devices: ReadonlyMap<string, Produce> = new Map([
  ["/dev/null", () => undefined],
  ["/dev/zero", zeros],
  ["/dev/full", zeros],
  ["/dev/random", random],
  ["/dev/urandom", random],
]);

/** A device, or a directory that was opened for reading. */
export class SpecialStream extends Stream {
  readonly #path: string;
  readonly #stat: Stat;

  constructor(path: string, stat: Stat, readable: boolean, writable: boolean) {
    super(readable, writable);
    this.#path = path;
    this.#stat = stat;
  }

  override *read(limit = chunkSize): Task<Uint8Array | undefined> {
    const produce = devices.get(this.#path);
    if (!produce) throw new SystemError("EISDIR");
    if (!this.readable) throw new SystemError("EBADF");
    return produce(Math.min(limit, chunkSize));
  }

  override write(data: Data): Task<void> {
    if (!this.writable) return super.write(data);
    return this.#path === "/dev/full" && data.length > 0 ? noSpace() : done;
  }

  override seek(): Task<number> {
    return just(0);
  }

  override stat(): Task<Stat> {
    return just(this.#stat);
  }
}

const nullStat: Stat = {
  type: "device",
  mode: 0o666,
  size: 0,
  device: -1,
  inode: 0,
  links: 1,
  owner: 0,
  atime: 0,
  mtime: 0,
  ctime: 0,
};

/** An open `/dev/null`, for a run that was given no input. Commands such as rg tell it from an empty pipe. */
export function nullInput(): Stream {
  return new SpecialStream("/dev/null", nullStat, true, false);
}

function* noSpace(): Task<void> {
  throw new SystemError("ENOSPC");
}
