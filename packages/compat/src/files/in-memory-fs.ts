import { MemoryFileSystem, writeSeed } from "@x/fs";
import { amount, check, fields } from "../check.ts";
import { withParents } from "./facade.ts";
import type { FileInit, InitialFiles, LazyFileProvider } from "./interface.ts";
import { NativeFs } from "./native-fs.ts";
import { WithCapacity } from "./views.ts";

export interface InMemoryFsOptions {
  /** The default is 1 GiB. */
  maxTotalBytes?: number;
}

export class InMemoryFs extends NativeFs {
  private readonly memory: MemoryFileSystem;

  constructor(files: InitialFiles = {}, options: InMemoryFsOptions = {}) {
    check("InMemoryFs", fields({ maxTotalBytes: amount }), options);
    const memory = new MemoryFileSystem();
    const storage = new WithCapacity(memory, options.maxTotalBytes ?? 2 ** 30);
    super(() => storage);
    this.memory = memory;
    for (const [path, file] of Object.entries(files)) {
      if (typeof file === "function") this.writeFileLazy(path, file);
      else if (typeof file === "object" && "content" in file) this.writeFileSync(path, file.content, undefined, file);
      else this.writeFileSync(path, file);
    }
  }

  writeFileLazy(path: string, load: LazyFileProvider, metadata?: Omit<FileInit, "content">): void {
    const { memory } = this;
    this.performSync(
      "open",
      path,
      withParents(function* (owner, file) {
        yield* writeSeed(memory, yield* owner.realPath(file), load);
      }),
    );
    this.stamp(path, metadata);
  }
}
