import { decode, type Task } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import { modes, readTree } from "../repository/trees.ts";
import { treeOf } from "./commits.ts";

/** The tree that holds what `git notes` has attached to commits, if there is one. */
export function* notesTreeOf(repository: Repository): Task<string | undefined> {
  const { process, config, refs } = repository;
  const name = process.env.get("GIT_NOTES_REF") ?? (yield* config.get("core.notesRef")) ?? "refs/notes/commits";
  return yield* treeOf(repository, yield* refs.resolve(name));
}

/** A note is a file that is named after the id. Among many, the first pairs of digits name directories. */
export function* readNote(repository: Repository, tree: string, id: string): Task<string | undefined> {
  const entries = yield* readTree(repository.objects, tree);
  const note = entries.get(id);
  if (note?.mode === modes.file) return decode(yield* repository.objects.read(note.id));
  const directory = entries.get(id.slice(0, 2));
  return directory?.mode === modes.tree ? yield* readNote(repository, directory.id, id.slice(2)) : undefined;
}
