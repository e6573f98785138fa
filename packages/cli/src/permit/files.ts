import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { causeOf, Failure } from "../failure.ts";
import { decodeText } from "../json-file.ts";
import type { ClientFile } from "./clients/rules.ts";

/** Reads what `--permit` names. A directory stands for its `*.rules` and `*.toml`, as Codex and Gemini keep them. */
export function readPermitFiles(names: readonly string[], cwd: string): ClientFile[] {
  return names.flatMap((name) => {
    const path = resolve(cwd, name);
    try {
      if (!statSync(path).isDirectory()) return { name, path, text: decodeText(readFileSync(path)) };
    } catch (error) {
      throw new Failure(`--permit ${name}: ${causeOf(error)}`);
    }
    const inside = readdirSync(path).filter((file) => /\.(rules|toml)$/.test(file));
    if (inside.length === 0) throw new Failure(`--permit ${name}: a directory with no *.rules or *.toml in it`);
    return readPermitFiles(
      inside.sort().map((file) => join(name, file)),
      cwd,
    );
  });
}
