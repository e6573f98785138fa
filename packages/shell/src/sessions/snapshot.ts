import { checkSavedShell } from "@x/interpreter";
import { parentOf, runTask, SystemError } from "@x/kernel";
import { parsePolicy } from "@x/permit";
import { contentHash, loadFiles, type SavedMount, saveFiles } from "@x/review";
import type { Machine } from "../invocation.ts";
import type { SessionMemory } from "./machines.ts";
import { damaged, decodeSnapshot, encodeSnapshot, type Manifest, SnapshotError } from "./snapshot-format.ts";
import type { SnapshotOptions } from "./types.ts";

export async function takeSnapshot(
  { kernel, session, permit }: Machine,
  { contents: store, without }: SnapshotOptions = {},
): Promise<Uint8Array> {
  const { mounts, contents } = await runTask(saveFiles(kernel.fileSystem, without));
  const inline = new Map<string, Uint8Array>();
  const wanted = store ? await store.missing([...contents.keys()]) : contents.keys();
  for (const hash of wanted) {
    const bytes = await runTask(contents.get(hash)!());
    if (store) await store.put(hash, bytes);
    else inline.set(hash, bytes);
  }
  return encodeSnapshot({ session: session.save(), learnt: permit?.learnt ?? [], mounts }, inline);
}

/** Puts the snapshot's files in place, and returns the rest. Everything is checked before anything changes. */
export async function loadSnapshot(
  { kernel }: Machine,
  snapshot: Uint8Array,
  { contents: store, without }: SnapshotOptions = {},
): Promise<SessionMemory> {
  const { manifest, contents } = decodeSnapshot(snapshot);
  checkMeaning(manifest);
  const entries = manifest.mounts.flatMap(({ files = [], changes = [] }) => [...files, ...changes]);
  if (!store && entries.some(({ entry }) => entry?.type === "file" && !contents.has(entry.hash))) {
    throw new SnapshotError("mismatch", "the snapshot's files are in a store; pass that as `contents`");
  }
  const fetch = (hash: string): Uint8Array | PromiseLike<Uint8Array> => {
    const found = contents.get(hash) ?? store!.get(hash);
    return found && "then" in found ? found.then((bytes) => verified(bytes, hash)) : verified(found, hash);
  };
  try {
    await runTask(loadFiles(kernel.fileSystem, manifest.mounts, fetch, without));
  } catch (error) {
    throw error instanceof RangeError
      ? new SnapshotError("mismatch", `the snapshot does not fit: ${error.message}`)
      : error;
  }
  return { state: manifest.session, learnt: manifest.learnt };
}

function checkMeaning({ session, learnt, mounts }: Manifest): void {
  for (const { files = [], changes = [] } of mounts) [files, changes].forEach(checkTree);
  try {
    if (session) checkSavedShell(session);
    parsePolicy({ default: "deny", learnt });
  } catch (error) {
    throw damaged((error as Error).message);
  }
}

/** The paths must be able to exist together, or placing them would fail halfway. */
function checkTree(saved: NonNullable<SavedMount["files"]>): void {
  const types = new Map(saved.map(({ path, entry }) => [path, entry?.type]));
  if (types.size < saved.length) throw damaged("it lists a path twice");
  const directories = new Set(["/"]);
  for (const { path, entry } of saved) {
    for (let parent = parentOf(path); entry && !directories.has(parent); parent = parentOf(parent))
      directories.add(parent);
  }
  for (const path of directories) {
    const type = types.get(path);
    if (type ? type !== "directory" : path === "/" && types.has(path)) throw damaged(`${path} is not a directory`);
  }
}

function verified(bytes: Uint8Array | undefined, hash: string): Uint8Array {
  if (bytes && contentHash(bytes) === hash) return bytes;
  throw new SystemError("EIO", "Input/output error (the file's saved content is missing or damaged)");
}
