import { type NewEntry, SystemError, type Task } from "@x/kernel";
import { RemoteFileSystem, type RemoteOptions } from "../remote/remote-file-system.ts";
import type { FileStore } from "./file-store.ts";
import { StoreStorage } from "./store-storage.ts";

/**
 * Makes a filesystem of a `FileStore`. A file is fetched whole when it is opened, and stored when it is closed.
 * Modes and empty directories last as long as this object. There are no links.
 */
export class StoreFileSystem extends RemoteFileSystem {
  readonly readOnly: boolean;

  constructor(store: FileStore, options?: RemoteOptions) {
    const storage = new StoreStorage(store);
    super(storage, options);
    this.readOnly = storage.readOnly;
  }

  /** A draft never reaches the store, and so would be refused too late. */
  override *create(path: string, entry: NewEntry): Task<void> {
    if (this.readOnly) throw new SystemError("EROFS");
    yield* super.create(path, entry);
  }
}
