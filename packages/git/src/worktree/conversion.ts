import { decode, encode, type Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import { isTrue } from "../repository/config.ts";
import type { Repository } from "../repository/repository.ts";
import { isBinary } from "../text.ts";
import { type AttributeLookup, attributeLookup } from "./attributes.ts";

const carriageReturn = 13;

/** Converts line endings between the work tree and the repository, as `text`, `eol` and `core.autocrlf` ask. */
export class Conversion {
  readonly #repository: Repository;
  readonly #attributesOf: AttributeLookup;
  #autocrlf: string | undefined;

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#attributesOf = attributeLookup(repository);
  }

  *#policy(path: string): Task<{ text: string; crlf: boolean }> {
    const attributes = yield* this.#attributesOf(path);
    for (const name of ["filter", "working-tree-encoding", "ident"]) {
      if ((attributes.get(name) ?? "unset") !== "unset")
        throw fatal(`${path}: the attribute '${name}' is not supported`);
    }
    this.#autocrlf ??= (yield* this.#repository.config.get("core.autocrlf")) ?? "false";
    const isOn = isTrue(this.#autocrlf);
    const eol = attributes.get("eol");
    const implied = isOn || this.#autocrlf.toLowerCase() === "input" ? "auto" : "unset";
    return {
      text: attributes.get("text") ?? (eol ? "set" : implied),
      crlf: eol ? eol === "crlf" : isOn,
    };
  }

  /** `staged` is the blob in the index: under `auto`, a file that has carriage returns there keeps them. */
  *toRepository(path: string, content: Uint8Array, staged: string | undefined): Task<Uint8Array> {
    const { text } = yield* this.#policy(path);
    if (text === "unset" || !content.includes(carriageReturn)) return content;
    if (text === "auto") {
      const stored = staged === undefined ? undefined : yield* this.#repository.objects.find(staged);
      if (isBinary(content) || /\r(?!\n)/.test(decode(content)) || stored?.content.includes(carriageReturn))
        return content;
    }
    return encode(decode(content).replaceAll("\r\n", "\n"));
  }

  *toWorktree(path: string, content: Uint8Array): Task<Uint8Array> {
    const { text, crlf } = yield* this.#policy(path);
    if (text === "unset" || !crlf) return content;
    if (text === "auto" && (isBinary(content) || content.includes(carriageReturn))) return content;
    return encode(decode(content).replace(/\r?\n/g, "\r\n"));
  }
}
