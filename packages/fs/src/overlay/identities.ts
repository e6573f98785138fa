import type { Stat } from "@x/kernel";
import { newDevice } from "../devices.ts";
import type { Inode } from "../memory/inode.ts";

/**
 * Numbers an overlay's files so that they are not mistaken for those of the lower layer, and keep their number when
 * they are first changed. Even inode numbers come from the lower layer, and odd ones from memory.
 */
export class Identities {
  readonly #device: number;
  readonly #devices = new Map<number, number>();

  constructor(device: number) {
    this.#device = device;
  }

  ofLower(stat: Stat): Stat {
    const { type, mode, size, links, owner, atime, mtime, ctime } = stat;
    const device = this.#deviceFor(stat.device);
    return { type, mode, size, device, inode: stat.inode * 2, links, owner, atime, mtime, ctime };
  }

  ofUpper(inode: Inode): Stat {
    const stat = inode.stat(this.#device);
    const origin = inode.origin?.stat;
    const owner = origin?.owner ?? stat.owner;
    // A change through one hard link of the lower layer does not reach the others, so it makes a file of its own.
    if (!origin || (origin.links > 1 && origin.type !== "directory")) {
      return { ...stat, owner, inode: stat.inode * 2 + 1 };
    }
    return { ...stat, owner, device: this.#deviceFor(origin.device), inode: origin.inode * 2 };
  }

  #deviceFor(lower: number): number {
    let device = this.#devices.get(lower);
    if (device === undefined) {
      device = this.#devices.size === 0 ? this.#device : newDevice();
      this.#devices.set(lower, device);
    }
    return device;
  }
}
