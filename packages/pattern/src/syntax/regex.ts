import { splitBytes } from "../characters/bytes.ts";
import { maxPatternLength, PatternError, tooBig } from "./error.ts";
import type { Findings, RegexOptions } from "./options.ts";
import { parsePerl } from "./perl.ts";
import { parsePosix } from "./posix.ts";
import { boundary, choice, empty, literal, type Node, sequence } from "./tree.ts";

const maxSourceLength = 2 ** 22;

/** How many characters deep alternatives are merged, which bounds the depth of the tree. */
const maxSharedPrefix = 24;

function parseOne(source: string, options: RegexOptions, findings: Findings): Node {
  if (options.dialect === "fixed") return literal(source, options.ignoreCase === true);
  return (options.dialect === "perl" ? parsePerl : parsePosix)(source, options, findings);
}

/** Merges alternatives that start alike into a trie, so that a long list of words costs little more than one. */
function sharePrefixes(branches: readonly (readonly Node[])[], depth: number): Node {
  const byHead = new Map<Node | undefined, (readonly Node[])[]>();
  for (const branch of branches) {
    const alike = byHead.get(branch[depth]);
    if (alike) alike.push(branch);
    else byHead.set(branch[depth], [branch]);
  }
  const merged = Array.from(byHead, ([head, alike]) => {
    if (!head) return empty;
    if (alike.length > 1 && depth < maxSharedPrefix) return sequence([head, sharePrefixes(alike, depth + 1)]);
    return choice(alike.map((branch) => sequence(branch.slice(depth))));
  });
  return choice(merged);
}

/** Parses patterns into one tree that matches what any of them does. */
export function parseRegex(sources: readonly string[], options: RegexOptions): Findings & { tree: Node } {
  if (sources.some((source) => source.length > maxPatternLength)) throw new PatternError(tooBig);
  if (sources.reduce((total, source) => total + source.length, 0) > maxSourceLength) throw new PatternError(tooBig);
  const findings: Findings = { groupCount: 0, groupNames: new Map(), warnings: [] };
  const trees = sources.map((source) => parseOne(options.bytewise ? splitBytes(source) : source, options, findings));
  let tree = choice(trees);
  if (trees.length > 8 && options.dialect !== "perl") {
    const branches = trees.map((each) => (each.kind === "sequence" ? each.items : [each]));
    tree = sharePrefixes(branches, 0);
  }
  if (options.wholeLine) {
    const { multiline } = options;
    tree = sequence([
      boundary(multiline ? "lineStart" : "textStart"),
      tree,
      boundary(multiline ? "lineEnd" : "textEnd"),
    ]);
  } else if (options.wholeWord) tree = sequence([boundary("notAfterWord"), tree, boundary("notBeforeWord")]);
  return { ...findings, tree };
}
