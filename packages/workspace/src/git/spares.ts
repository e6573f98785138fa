import { idOf, modes, readCommit, readTree } from "@x/git/internal";
import { concatBytes, encode, type Task } from "@x/kernel";
import type { StagedRepository } from "./staged-repository.ts";

/** A merge can bring in a great many, and those are reachable on the disk anyway. */
const maxSpares = 1000;

function pathOf(repository: StagedRepository, id: string): string {
  return repository.at(`objects/${id.slice(0, 2)}/${id.slice(2)}`);
}

function looseForm(type: string, content: Uint8Array): Uint8Array {
  const { deflateSync } = process.getBuiltinModule("node:zlib");
  return new Uint8Array(deflateSync(concatBytes([encode(`${type} ${content.length}\0`), content])));
}

export function* writeBlob(repository: StagedRepository, content: Uint8Array): Task<string> {
  const id = idOf("blob", content);
  const path = pathOf(repository, id);
  if (!(yield* repository.stage.view.stat(path)))
    yield* repository.stage.restageBytes(path, looseForm("blob", content), {}, 0o444);
  return id;
}

/**
 * git does not write an object that it has already, even one that nothing on the disk refers to and that `git gc` may
 * prune. So a copy is kept of each that a staged commit brings in. It gives their hashes in the store, by id.
 */
export function* takeSpares(repository: StagedRepository, tip: string): Task<Record<string, string>> {
  const { git, stage } = repository;
  const isStaged = (id: string): boolean => stage.ledger.changed.has(pathOf(repository, id));
  const ids = new Set<string>();
  const commits = new Set([tip]);
  const trees: [id: string, before: string | undefined][] = [];
  for (const id of commits) {
    if (!isStaged(id)) continue;
    const { tree, parents } = yield* readCommit(git, id);
    trees.push([tree, parents[0] && (yield* readCommit(git, parents[0])).tree]);
    for (const parent of parents) commits.add(parent);
  }
  for (const [id, before] of trees) {
    if (id === before || ids.size > maxSpares) continue;
    if (!isStaged(id)) ids.add(id);
    const old = yield* readTree(git.objects, before);
    for (const [name, entry] of yield* readTree(git.objects, id)) {
      const { id: former, mode } = old.get(name) ?? {};
      if (entry.mode === modes.tree) trees.push([entry.id, mode === modes.tree ? former : undefined]);
      else if (entry.id !== former && entry.mode !== modes.submodule && !isStaged(entry.id)) ids.add(entry.id);
    }
  }
  const spares: Record<string, string> = {};
  for (const id of [...ids].slice(0, maxSpares)) {
    const object = yield* git.objects.find(id);
    if (object) spares[id] = stage.contents.add(looseForm(object.type, object.content)).hash;
  }
  return spares;
}

/** Stages each spare whose object the disk has lost. */
export function* useSpares(repository: StagedRepository): Task<void> {
  const { git, stage } = repository;
  for (const [, { spares = {} }] of repository.entries("reference")) {
    for (const [id, hash] of Object.entries(spares)) {
      const content = (yield* git.objects.find(id)) ? undefined : stage.contents.get(hash);
      if (content) yield* stage.restageBytes(pathOf(repository, id), yield* content.read(), {}, 0o444);
    }
  }
}
