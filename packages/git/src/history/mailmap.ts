import type { Task } from "@x/kernel";
import { locate } from "../repository/location.ts";
import type { Repository } from "../repository/repository.ts";
import { readOptional } from "../repository/storage.ts";
import { visibilityOf } from "../repository/visibility.ts";
import type { Signature } from "./commits.ts";

/** Gives the name and the address by which a person wants to be known. */
export type Mailmap = (person: Signature) => Signature;

/** The proper name and address, and then perhaps the name and the address that commits have. */
const rule = /^(?!#)([^<\n]*)<([^>\n]*)>(?:([^<\n]*)<([^>\n]*)>)?/gm;

const keyOf = (email: string, name = ""): string => `${email}>${name.trim()}`.toLowerCase();

export function* readMailmap(repository: Repository): Task<Mailmap> {
  const { files } = repository.process;
  const isHidden = visibilityOf(repository).isHidden(".mailmap");
  const text = isHidden ? undefined : yield* readOptional(files, locate(repository, ".mailmap"));
  const corrections = new Map<string, Partial<Signature>>();
  for (const [, written = "", email = "", oldName, oldEmail] of (text ?? "").matchAll(rule)) {
    const key = keyOf(oldEmail ?? email, oldName);
    const name = written.trim();
    corrections.set(key, { ...corrections.get(key), ...(name && { name }), ...(oldEmail !== undefined && { email }) });
  }
  if (corrections.size === 0) return (person) => person;
  return (person) => ({
    ...person,
    ...(corrections.get(keyOf(person.email, person.name)) ?? corrections.get(keyOf(person.email))),
  });
}
