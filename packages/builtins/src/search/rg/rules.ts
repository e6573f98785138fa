import type { Budget } from "@x/kernel";
import { compileRegex, escapeRegex, PatternError, type Regex } from "@x/pattern";

/** One line of an ignore file, or one `--glob`. */
export interface Rule {
  readonly regex: Regex;
  readonly negated: boolean;
  readonly onlyDirectories: boolean;
  /** Whether it is about the whole path, and not just the last name. */
  readonly anchored: boolean;
}

const globToken = /(?<=^|\/)\*\*(?:\/|$)|\*+|\[[!^]?\]?[^\]]*\]|\\.|./gs;

function translate(glob: string): string {
  let depth = 0;
  const source = glob.replace(globToken, (piece, offset: number) => {
    if (piece === "**/") return "(?:.*/)?";
    if (piece === "**" && offset + 2 === glob.length && (offset === 0 || glob[offset - 1] === "/")) return ".+";
    if (piece[0] === "*") return "[^/]*";
    if (piece === "?") return "[^/]";
    if (piece === "[") throw new PatternError("unclosed character class; missing ']'");
    if (piece[0] === "[") return `[${piece.slice(1).replace(/^!/, "^").replace(/[\\[]/g, "\\$&")}`;
    if (piece === "{") depth++;
    else if (depth === 0 || (piece !== "," && piece !== "}")) return escapeRegex(piece.at(-1)!);
    else if (piece === "}") depth--;
    return piece === "{" ? "(?:" : piece === "," ? "|" : ")";
  });
  if (depth > 0) throw new PatternError("unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?)");
  return source;
}

/** Reads gitignore's syntax, with `{a,b}` besides. Throws a `PatternError`. */
export function parseRule(line: string, ignoreCase: boolean): Rule | undefined {
  let glob = line.endsWith("\\ ") ? line : line.trimEnd();
  if (glob === "" || glob.startsWith("#")) return undefined;
  const negated = glob.startsWith("!");
  const onlyDirectories = glob.endsWith("/");
  glob = glob.slice(Number(negated), onlyDirectories ? -1 : undefined);
  const source = translate(glob.replace(/^\//, ""));
  const regex = compileRegex(source, { dialect: "perl", wholeLine: true, dotAll: true, ignoreCase });
  return { regex, negated, onlyDirectories, anchored: glob.includes("/") };
}

/** The last rule that matches a path, which is relative to where the rules hold. */
export function lastMatch(
  rules: readonly Rule[],
  path: string,
  isDirectory: boolean,
  budget: Budget,
): Rule | undefined {
  if (rules.length === 0) return undefined;
  const name = path.slice(path.lastIndexOf("/") + 1);
  return rules.findLast(
    (rule) => (isDirectory || !rule.onlyDirectories) && rule.regex.test(rule.anchored ? path : name, budget),
  );
}
