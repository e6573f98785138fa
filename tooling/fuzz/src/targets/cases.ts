import { fileURLToPath } from "node:url";
import { knownWord, ParseError, parse, walk } from "@x/parser";
import { findCaseFiles, readCaseFile } from "@x/testing";

const packages = new URL("../../../../packages/", import.meta.url);

/** The script of each case under these folders of `packages/`. */
export function scriptsIn(...folders: string[]): string[] {
  const files = findCaseFiles(folders.map((folder) => fileURLToPath(new URL(folder, packages))));
  return files.flatMap((file) => readCaseFile(file).cases.map(({ script }) => script));
}

/** The literal arguments of each command in those cases. */
export function argumentsIn(...folders: string[]): string[][] {
  const calls: string[][] = [];
  for (const script of scriptsIn(...folders)) {
    try {
      walk(parse(script), (node) => {
        if (node.type === "SimpleCommand")
          calls.push(node.words.slice(1).flatMap((word) => knownWord(word).value ?? []));
      });
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
    }
  }
  return calls;
}
