import { nameOf, type Task } from "@x/kernel";
import { IgnoreFiles } from "@x/pattern";
import type { Repository } from "../repository/repository.ts";
import { readOptional } from "../repository/storage.ts";
import { directoryOf, parentPathOf } from "./paths.ts";

/** Whether a file belongs in the work tree. */
export type SparseTest = (path: string) => boolean;

/** The patterns of a sparse checkout, if this is one. The innermost part of a path that matches one decides. */
export function* loadSparseTest({ process, config, gitDirectory }: Repository): Task<SparseTest | undefined> {
  if (!(yield* config.isOn("core.sparseCheckout"))) return undefined;
  const text = yield* readOptional(process.files, `${gitDirectory}/info/sparse-checkout`);
  if (text === undefined) return undefined;
  const { rules } = process.cache(IgnoreFiles).parse(text, { dialect: "git" }, process.budget);
  return (path) => {
    for (let part = path; part !== ""; part = parentPathOf(part)) {
      const rule = rules.match(directoryOf(part), nameOf(part), part !== path, process.budget);
      if (rule) return !rule.negated;
    }
    return false;
  };
}
