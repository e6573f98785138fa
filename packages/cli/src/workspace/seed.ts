import { Failure } from "../failure.ts";
import { readJson } from "../json-file.ts";

/** The files that `--virtual` starts with. Its argument is empty, a file's name, or the JSON itself. */
export function readSeed(argument: string, cwd: string): Record<string, string> {
  if (argument === "") return {};
  const inline = argument.trimStart().startsWith("{");
  const label = inline ? "--virtual" : `--virtual ${argument}`;
  const seed = readJson(label, inline ? { text: argument } : { path: argument, cwd });
  if (typeof seed !== "object" || seed === null || Array.isArray(seed)) {
    throw new Failure(`${label}: expected an object, as in {"notes.txt": "hello\\n"}`);
  }
  for (const [path, content] of Object.entries(seed)) {
    if (typeof content !== "string") throw new Failure(`${label}: ${JSON.stringify(path)}: expected text`);
    if (path === "" || path.includes("\0")) throw new Failure(`${label}: ${JSON.stringify(path)} is not a path`);
  }
  return seed as Record<string, string>;
}
