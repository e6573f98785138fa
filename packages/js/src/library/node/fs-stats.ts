import type { FileType, Stat } from "@x/kernel";

const typeBits = { file: 0o100000, directory: 0o40000, symlink: 0o120000, fifo: 0o10000, device: 0o20000 };

class Typed {
  readonly #type: FileType;

  constructor(type: FileType) {
    this.#type = type;
  }

  isFile(): boolean {
    return this.#type === "file";
  }

  isDirectory(): boolean {
    return this.#type === "directory";
  }

  isSymbolicLink(): boolean {
    return this.#type === "symlink";
  }

  isFIFO(): boolean {
    return this.#type === "fifo";
  }

  isCharacterDevice(): boolean {
    return this.#type === "device";
  }

  isBlockDevice(): boolean {
    return false;
  }

  isSocket(): boolean {
    return false;
  }
}

export class Dirent extends Typed {
  readonly name: string;
  readonly parentPath: string;
  readonly path: string;

  constructor(type: FileType, name: string, parentPath: string) {
    super(type);
    this.name = name;
    this.parentPath = parentPath;
    this.path = parentPath;
  }
}

export class Stats extends Typed {
  readonly mode: number;

  constructor({ type, mode, size, device, inode, links, owner, atime, mtime, ctime }: Stat) {
    super(type);
    this.mode = typeBits[type] | mode;
    Object.assign(this, { dev: device, nlink: links, uid: owner, gid: owner, ino: inode, size });
    for (const [name, ms] of Object.entries({ atime, mtime, ctime, birthtime: ctime })) {
      Object.assign(this, { [name]: new Date(ms), [`${name}Ms`]: ms });
    }
  }
}
