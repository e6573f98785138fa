import { decode, type Task } from "@x/kernel";
import { locate } from "../repository/location.ts";
import type { Repository } from "../repository/repository.ts";
import { Staging } from "../repository/staging.ts";
import { readOptional } from "../repository/storage.ts";
import { visibilityOf } from "../repository/visibility.ts";
import type { Overview } from "./overview.ts";
import { directoryOf } from "./paths.ts";

export interface RuleFile<Rules> {
  /** As git shows it. */
  readonly name: string;
  /** Where the rules hold: empty, or ending in a slash. */
  readonly base: string;
  readonly rules: Rules;
}

/** The files of one name, such as `.gitignore`, in each directory of the work tree. Each is read when it is first needed. */
export class RuleFiles<Rules> {
  readonly #repository: Repository;
  readonly #name: string;
  readonly #parse: (text: string) => Rules;
  readonly #overview: Overview | undefined;
  readonly #byDirectory = new Map<string, readonly RuleFile<Rules>[]>();
  #index: Staging | undefined;

  /** An overview saves looking for a file in the directories that it has listed. */
  constructor(repository: Repository, name: string, parse: (text: string) => Rules, overview?: Overview) {
    this.#overview = overview;
    this.#repository = repository;
    this.#name = name;
    this.#parse = parse;
  }

  /** A file that lies elsewhere and holds for the whole work tree, if it is there. */
  *read(path: string): Task<RuleFile<Rules>[]> {
    const { process, root } = this.#repository;
    return this.#parsed(yield* readOptional(process.files, path), path.replace(`${root}/.git/`, ".git/"), "");
  }

  /** Those that bear on the names in a directory, the nearest first. `directory` is empty, or ends in a slash. */
  *around(directory: string): Task<readonly RuleFile<Rules>[]> {
    const known = this.#byDirectory.get(directory);
    if (known) return known;
    const outer = directory === "" ? [] : yield* this.around(directoryOf(directory.slice(0, -1)));
    const name = directory + this.#name;
    const text = yield* this.#textOf(directory, name);
    const files = [...this.#parsed(text, name, directory), ...outer];
    this.#byDirectory.set(directory, files);
    return files;
  }

  #parsed(text: string | undefined, name: string, base: string): RuleFile<Rules>[] {
    return text ? [{ name, base, rules: this.#parse(text) }] : [];
  }

  /** A file that scripts cannot read counts as unchanged, so the index has its text. git follows no link here. */
  *#textOf(directory: string, path: string): Task<string | undefined> {
    const repository = this.#repository;
    const { process, objects, gitDirectory } = repository;
    if (!visibilityOf(repository).isHidden(path)) {
      if (this.#overview?.lacks(directory, this.#name)) return undefined;
      const place = locate(repository, path);
      const isFile = (yield* process.files.probe(place, false))?.type === "file";
      return isFile ? yield* readOptional(process.files, place) : undefined;
    }
    this.#index ??= yield* new Staging(process, `${gitDirectory}/index`).load();
    const entry = this.#index.entries.get(path);
    return entry && decode(yield* objects.read(entry.id));
  }
}
