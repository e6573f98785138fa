import { relative } from "node:path";
import { entryAt, modes, openRepositoryAt, type Repository, readCommit } from "@x/git/internal";
import { DiskFileSystem } from "@x/host-node";
import { isWithin, type Task } from "@x/kernel";
import type { HostRepository } from "../layout/repository.ts";
import { ifSound, inspect } from "./inspect.ts";

/** What a file of the host holds in the commit that is checked out on the disk, if it is a regular file there. */
export function committedVersion(repository: HostRepository, hostPath: string): Uint8Array | undefined {
  const { top, gitDirectory, commonDirectory } = repository;
  if (!isWithin(hostPath, top)) return undefined;
  const own = `/${relative(commonDirectory, gitDirectory) || "."}`;
  const location = { root: "/", prefix: "", gitDirectory: own, commonDirectory: "/." };
  // Nothing outside the git directory can be reached from it, by a link or as an alternate store of objects.
  return inspect(new DiskFileSystem(commonDirectory), (process) =>
    ifSound(readAtHead(openRepositoryAt(process, location), relative(top, hostPath))),
  );
}

function* readAtHead(repository: Repository, name: string): Task<Uint8Array | undefined> {
  const { refs, objects } = repository;
  const head = yield* refs.resolve("HEAD");
  if (head === undefined) return undefined;
  const entry = yield* entryAt(objects, (yield* readCommit(repository, head)).tree, name);
  return entry?.mode === modes.file || entry?.mode === modes.executable ? yield* objects.read(entry.id) : undefined;
}
