import { spawnSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { ParseError, parse, print, type Script } from "@x/parser";

const SHEBANG = /^#!\s*\S*\/(?:env\s+(?:-\S+\s+)*)?(?:ba|da)?sh\b/;
const BY_NAME = /\.(?:ba)?sh$|\/bash-completion\//;

/** Parses and prints each shell script beneath the directories, with `bash -n` as the judge. */
export function checkScripts(directories: readonly string[]) {
  const paths = directories.flatMap(filesUnder).filter(isShellScript);
  const faults: string[] = [];
  let accepted = 0;
  let parsed = 0;
  for (const path of paths) {
    // Byte for character, so that no encoding can lose anything.
    const text = readFileSync(path, "latin1");
    if (!bashAccepts(text)) continue;
    accepted++;
    try {
      const script = parse(text, { comments: true });
      parsed++;
      const printed = print(script);
      if (shapeOf(parse(printed, { comments: true })) !== shapeOf(script))
        faults.push(`${path}: prints as another tree`);
      else if (!bashAccepts(printed)) faults.push(`${path}: bash rejects it once printed`);
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      faults.push(`${path}: line ${error.line}: ${error.message}`);
    }
  }
  return { found: paths.length, accepted, parsed, faults };
}

function unlessForbidden<Result>(read: () => Result, otherwise: Result): Result {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EACCES") return otherwise;
    throw error;
  }
}

/** Links are left out, so that each script counts once. */
function filesUnder(directory: string): string[] {
  return unlessForbidden(() => readdirSync(directory, { withFileTypes: true }), []).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) return filesUnder(path);
    return entry.isFile() ? [path] : [];
  });
}

function isShellScript(path: string): boolean {
  return unlessForbidden(() => {
    const start = Buffer.alloc(128);
    const descriptor = openSync(path, "r");
    readSync(descriptor, start);
    closeSync(descriptor);
    return BY_NAME.test(path) || SHEBANG.test(start.toString("latin1"));
  }, false);
}

function bashAccepts(text: string): boolean {
  const { status, error } = spawnSync("bash", ["-O", "extglob", "-n"], { input: Buffer.from(text, "latin1") });
  // Bash stops reading at a syntax error, which breaks the pipe but still gives a status.
  if (status === null && error) throw error;
  return status === 0;
}

/** The tree without its layout. */
function shapeOf(script: Script): string {
  return JSON.stringify(script, function (this: { type?: string }, key, value: unknown) {
    const isLayout = key === "text" ? this.type !== "Comment" : ["start", "end", "line", "follows"].includes(key);
    return isLayout ? undefined : value;
  });
}
