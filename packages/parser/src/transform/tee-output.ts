import { analyze } from "../analyze/analyze.ts";
import { quote } from "../format/quote.ts";
import { parseWord } from "../fragments.ts";
import { parse } from "../parse.ts";
import { rewrite } from "../traverse/rewrite.ts";
import type { Transform } from "./transform.ts";

export interface TeeOptions {
  /** An absolute path, made if it is missing. */
  readonly directory: string;
}

/** Where one command's standard output is copied. */
export interface TeeFile {
  readonly command: string;
  readonly line: number;
  readonly path: string;
}

/** Builtins that read or change the state of the shell, which a pipeline would cut them off from. */
const NEEDS_SHELL = new Set(
  `. : [ alias bg bind break builtin caller cd command compgen complete compopt continue declare dirs disown enable eval
  exec exit export false fc fg getopts hash history jobs kill let local logout mapfile popd pushd read readarray readonly
  return set shift shopt source suspend test times trap true typeset ulimit umask unalias unset wait`.split(/\s+/),
);

/**
 * A function, so that words are still expanded in the caller's shell and `PIPESTATUS` keeps its length. It passes over
 * functions that the script did not define itself.
 */
const WRAPPER = `__tee() {
  if declare -F -- "$2" > /dev/null; then "\${@:2}"; return; fi
  "\${@:2}" | command -p tee -a -- "$1"
  return "\${PIPESTATUS[0]}"
}`;

/**
 * Copies each command's standard output to a file of its own, and lists the files as `metadata.tee`. It leaves alone
 * functions (but not the commands in them), builtins that need the shell, and commands whose name is not known.
 */
export function teeOutput({ directory }: TeeOptions): Transform<"tee", TeeFile[]> {
  if (typeof directory !== "string" || !directory.startsWith("/")) {
    throw new TypeError("teeOutput: options.directory: expected an absolute path");
  }
  let scripts = 0;
  return {
    name: "tee",
    apply(script) {
      const stem = `${directory.replace(/\/$/, "")}/${++scripts}`;
      const { commands, functions } = analyze(script);
      const defined = new Set(functions);
      const files = new Map<number, TeeFile>();
      for (const { name, words, start, line } of commands) {
        if (name === undefined || NEEDS_SHELL.has(name) || defined.has(name)) continue;
        if (name === "printf" && (words[1]?.value ?? "-v").startsWith("-v")) continue;
        const label = name.slice(name.lastIndexOf("/") + 1, name.lastIndexOf("/") + 41).replace(/[^\w.-]/g, "_");
        files.set(start, { command: name, line, path: `${stem}-${files.size + 1}-${label}.out` });
      }
      const metadata = [...files.values()];
      if (files.size === 0) return { metadata };
      const { body } = rewrite(script, (node) => {
        const file = files.get(node.start);
        if (node.type !== "SimpleCommand" || !file) return undefined;
        return { ...node, words: [parseWord("__tee"), parseWord(quote(file.path)), ...node.words] };
      });
      return { script: { ...script, body: [...preparation(directory, metadata), ...body] }, metadata };
    },
  };
}

/** Its nodes lie at offset 0, so that a comment such as `#!/bin/bash` stays first. */
function preparation(directory: string, files: readonly TeeFile[]) {
  const emptying = files.map(({ path }) => `: >| ${quote(path)}`);
  const script = parse([WRAPPER, `command -p mkdir -p -- ${quote(directory)}`, ...emptying].join("\n"));
  return rewrite(script, (node) => ({ ...node, start: 0, end: 0 })).body;
}
