import { type Clues, joinPath, type Task } from "@x/kernel";
import type { RemoteStorage } from "./remote-storage.ts";

/** Each alternative is a call, so a long list of them is answered sooner by reading the files. */
const maxAlternatives = 8;

/** What the storage's own search has told one walk. It is asked once, about the directory in which the walk began. */
export class StorageSearch {
  readonly #storage: RemoteStorage;
  readonly top: string;
  #last: { readonly clues: Clues; readonly paths: ReadonlySet<string> | undefined } | undefined;

  constructor(storage: RemoteStorage, top: string) {
    this.top = top;
    this.#storage = storage;
  }

  *sift(directory: string, names: readonly string[], clues: Clues): Task<readonly string[]> {
    if (this.#last?.clues !== clues) this.#last = { clues, paths: yield* this.#ask(clues) };
    const { paths } = this.#last;
    return paths ? names.filter((name) => paths.has(joinPath(directory, name))) : names;
  }

  *#ask(clues: Clues): Task<ReadonlySet<string> | undefined> {
    if (clues.length > maxAlternatives) return undefined;
    const paths = new Set<string>();
    for (const texts of clues) {
      const longest = texts.reduce((best, text) => (text.length > best.length ? text : best), "");
      const found = yield* this.#storage.filesHolding!(this.top, longest);
      if (!found) return undefined;
      for (const path of found) paths.add(path);
    }
    return paths;
  }
}
