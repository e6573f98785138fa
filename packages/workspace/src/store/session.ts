import { rmSync } from "node:fs";
import { MemoryFileSystem, mountsOf } from "@x/fs";
import { innerPath } from "@x/fs/internal";
import { ifPossible } from "@x/host-node/internal";
import { runTaskSync } from "@x/kernel";
import type { Shell, ContentStore as SnapshotStore } from "@x/shell";
import { causeOf, WorkspaceError } from "../errors.ts";
import { placeOf } from "../git/places.ts";
import type { Stage } from "../staging/stage.ts";
import { findStage } from "../staging/stages.ts";
import type { Staging } from "../staging/staging.ts";
import type { Content } from "./content.ts";
import { LogFile } from "./log-file.ts";
import type { Loaded, SessionRecord, StoredSnapshot } from "./saved.ts";

/** A smaller file is never worth compacting. */
const minCompactedBytes = 2 ** 20;
const entryBytes = 400;

/** Saves a workspace as it changes, and brings it back. Without a file, it only keeps the store from growing. */
export class Session {
  readonly #loaded: Loaded;
  readonly #staging: Staging;
  readonly #shell: Shell;
  /** A session that the user did not name has a file only while it has changes, or a review that binds. */
  readonly isDisposable: boolean;
  readonly #warn: (message: string) => void;
  #snapshots: Pick<SessionRecord, "shell" | "memory"> = {};
  #memoryRevision = "";
  /** The last record, without its stages. */
  #recorded = "";
  #compactAt = minCompactedBytes;

  constructor(loaded: Loaded, staging: Staging, shell: Shell, isDisposable: boolean, warn: (message: string) => void) {
    this.#warn = warn;
    this.#loaded = loaded;
    this.#staging = staging;
    this.#shell = shell;
    this.isDisposable = isDisposable;
  }

  get isKept(): boolean {
    return this.#loaded.journal !== undefined;
  }

  get #isFinished(): boolean {
    return this.isDisposable && !this.#staging.hasChanges && this.#staging.standing.reviewed === undefined;
  }

  async restore(): Promise<void> {
    const { saved } = this.#loaded;
    if (!saved) return;
    if ("snapshot" in saved) return this.#migrate(saved.snapshot);
    const staging = this.#staging;
    for (const [name, { entries, reads }] of saved.stages) {
      const stage = staging.stages.find((candidate) => this.#nameOf(candidate) === name);
      if (!stage && entries.size > 1)
        throw new WorkspaceError("mismatch", `it has changes to ${name}, which is no longer part of the project`);
      if (!stage) continue;
      staging.quietly(stage.restore(entries));
      for (const [path, version] of reads) stage.reads.remember(path, version);
      stage.reads.unsaved.clear();
    }
    const { standing, shell, memory } = saved;
    staging.standing = standing;
    this.#snapshots = { memory: await this.#restoreShell(memory, true), shell: await this.#restoreShell(shell, false) };
    this.#memoryRevision = this.#snapshots.memory ? this.#currentRevision() : "";
    this.#recorded = JSON.stringify(this.#summary());
  }

  /** Call it before merging. What was lost with the file is taken again from the shell's files. */
  noticeLoss(): void {
    if (!this.#loaded.journal?.noticeLoss()) return;
    this.#snapshots = {};
    this.#memoryRevision = "";
    for (const stage of this.#staging.stages) stage.reset();
  }

  /** Takes the shell's state for the next save. It waits for the shell's turn. */
  async captureShell(): Promise<void> {
    if (!this.isKept || this.#isFinished) return;
    const revision = this.#currentRevision();
    const memory = revision === this.#memoryRevision ? this.#snapshots.memory : await this.#snapshot(true);
    this.#snapshots = { memory, shell: await this.#snapshot(false) };
    this.#memoryRevision = revision;
  }

  /** Its cost is that of what has changed since the last save. With `tidy`, it looks whether most of the file is dead. */
  save(tidy = false): void {
    const { journal, contents, path } = this.#loaded;
    const { stages } = this.#staging;
    if (tidy) this.#compactAt = 0;
    try {
      if (!journal) this.#compactTemporary();
      else if (this.#isFinished) {
        if (journal.isOpen || this.#loaded.saved) rmSync(path!, { force: true });
        this.#compactTemporary();
      } else if (!journal.isOpen || this.#isMostlyDead()) journal.rewrite(this.#record(true), this.#liveContents());
      else this.#append();
    } catch (error) {
      throw new WorkspaceError("unsaved", causeOf(error));
    }
    for (const { ledger, reads } of stages) for (const unsaved of [ledger.unsaved, reads.unsaved]) unsaved.clear();
    this.#recorded = JSON.stringify(this.#summary());
    this.#compactAt = Math.max(
      this.#compactAt,
      minCompactedBytes,
      this.#compactAt > contents.size ? 0 : 2 * contents.size,
    );
  }

  #append(): void {
    const { stages } = this.#staging;
    const hasChanged = stages.some(({ ledger, reads }) => ledger.unsaved.size + reads.unsaved.size > 0);
    if (hasChanged || JSON.stringify(this.#summary()) !== this.#recorded)
      this.#loaded.journal!.append(this.#record(false));
  }

  #summary(): Omit<SessionRecord, "stages"> {
    const { standing, hasChanges } = this.#staging;
    const { shell, memory } = this.#snapshots;
    return { standing, hasChanges, shell, memory: memory && { hash: memory.hash, contents: [] } };
  }

  #record(isWhole: boolean): SessionRecord {
    const stages = this.#staging.stages.map((stage) => {
      const { ledger, reads } = stage;
      // A lock of git's would outlive the process that it stands for.
      const entryAt = (path: string) => (placeOf(stage, path)?.kind === "lock" ? null : (ledger.get(path) ?? null));
      return {
        name: this.#nameOf(stage),
        entries: [...(isWhole ? ledger.all.keys() : ledger.unsaved)].map((path) => [path, entryAt(path)] as const),
        reads: [...(isWhole ? reads.remembered.keys() : reads.unsaved)].map(
          (path) => [path, reads.remembered.get(path) ?? null] as const,
        ),
      };
    });
    const { memory } = this.#snapshots;
    const hasMemory = isWhole || !this.#recorded.includes(memory?.hash ?? "");
    const layout = isWhole ? this.#staging.geography.layout : undefined;
    return { ...this.#summary(), layout, memory: hasMemory ? memory : undefined, stages };
  }

  #nameOf({ mount }: Stage): string {
    return this.#staging.geography.layout.mounts.some(({ point }) => point === mount.point) ? mount.point : mount.host;
  }

  #liveContents(): Set<Content> {
    const snapshots = Object.values(this.#snapshots).flatMap((stored) =>
      stored ? [stored.hash, ...stored.contents] : [],
    );
    const entries = this.#staging.stages.flatMap(({ ledger }) => [...ledger.all.values()]);
    const files = entries.flatMap(({ staged, disk, base }) =>
      [staged, disk, base].flatMap((state) => (typeof state === "object" ? state.hash : [])),
    );
    const spares = entries.flatMap((entry) => Object.values(entry.spares ?? {}));
    return new Set([...snapshots, ...files, ...spares].flatMap((hash) => this.#loaded.contents.get(hash) ?? []));
  }

  /** It counts only when the file has doubled, so that counting costs no more than writing did. */
  #isMostlyDead(): boolean {
    const { size } = this.#loaded.contents;
    if (size <= this.#compactAt) return false;
    const entries = this.#staging.stages.reduce((sum, { ledger }) => sum + ledger.all.size, 0);
    return 2 * [...this.#liveContents()].reduce((sum, content) => sum + content.size, entries * entryBytes) < size;
  }

  #compactTemporary(): void {
    const { contents } = this.#loaded;
    if (contents.size <= minCompactedBytes || !this.#isMostlyDead()) return;
    const file = LogFile.temporary();
    contents.moveTo(
      file,
      new Map([...this.#liveContents()].map((content) => [content, contents.place(content, file)])),
    );
  }

  /** Damage to the shell's own state must not keep anyone from the staged changes. */
  async #restoreShell(stored: StoredSnapshot | undefined, withMemory: boolean): Promise<StoredSnapshot | undefined> {
    if (!stored) return undefined;
    const { contents } = this.#loaded;
    const bytes = ifPossible(() => runTaskSync(contents.get(stored.hash)!.read()));
    if (bytes) await this.#shell.restore(bytes, { contents: this.#store([]), without: this.#leftOut(withMemory) });
    else {
      contents.forget(stored.hash);
      const lost = withMemory ? "the files in /tmp and the home directory" : "the shell's variables and directory";
      this.#warn(`the session is damaged: ${lost} are lost, and the staged changes are kept`);
    }
    return bytes && stored;
  }

  async #snapshot(withMemory: boolean): Promise<StoredSnapshot> {
    const contents: string[] = [];
    const bytes = await this.#shell.snapshot({ contents: this.#store(contents), without: this.#leftOut(withMemory) });
    return { hash: this.#loaded.contents.add(bytes).hash, contents };
  }

  #store(named: string[]): SnapshotStore {
    const { contents } = this.#loaded;
    return {
      missing(hashes) {
        for (const hash of hashes) named.push(hash);
        return hashes.filter((hash) => !contents.get(hash));
      },
      put: (_, bytes) => contents.add(bytes),
      get: (hash) => contents.get(hash) && runTaskSync(contents.get(hash)!.read()),
    };
  }

  #leftOut(withMemory: boolean): string[] {
    const mounts = [...mountsOf(this.#staging.fileSystem)];
    return mounts
      .filter(([, mounted]) => !withMemory || !(mounted instanceof MemoryFileSystem))
      .map(([point]) => point);
  }

  #currentRevision(): string {
    return [...mountsOf(this.#staging.fileSystem).values()]
      .map((mounted) => mounted instanceof MemoryFileSystem && mounted.revision)
      .join();
  }

  /** Format 1 has no bases. Where the disk has moved on since it was saved, the change is a clash. */
  async #migrate(snapshot: Uint8Array): Promise<void> {
    const { geography } = this.#staging;
    const without = geography.mounts.slice(geography.layout.mounts.length).map(({ point }) => point);
    await this.#shell.restore(snapshot, { without }).catch((error) => {
      throw new WorkspaceError(error.code === "mismatch" ? "mismatch" : "damaged", causeOf(error));
    });
    const { files, git } = await this.#shell.changes();
    for (const { path, from = path, conflict, before, after } of [...files, ...git]) {
      const stage = findStage(this.#staging, path)?.stage;
      if (!stage || !conflict || (after ?? before)!.type === "directory") continue;
      const inner = innerPath(stage.mount.point, from);
      if (stage.ledger.get(inner)) stage.ledger.update(inner, { base: "unknown" });
    }
  }
}
