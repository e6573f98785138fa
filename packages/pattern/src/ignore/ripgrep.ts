import { compileRegex, type Regex } from "../regex.ts";
import { PatternError } from "../syntax/error.ts";
import { escapeRegex } from "../syntax/quoting.ts";

const globToken = /\*\*\/|\*+|\[[!^]?\]?[^\]]*\]|\\.|./gs;

/** ripgrep's globs have `{a,b}`, lack named classes, and can be malformed. */
export function compileRipgrepGlob(glob: string, ignoreCase: boolean): Regex {
  return compileRegex(translate(glob), { dialect: "perl", wholeLine: true, dotAll: true, ignoreCase });
}

function translate(glob: string): string {
  let depth = 0;
  let previous = "";
  const translatePiece = (piece: string, next: string | undefined): string => {
    const startsName = previous === "" || previous.endsWith("/");
    const startsAlternative = depth > 0 && (previous === "{" || previous === ",");
    const isLast = next === undefined || (depth > 0 && (next === "," || next === "}"));
    if (piece === "**/") return startsName || startsAlternative ? "(?:.*/)?" : "[^/]*/";
    if (piece === "**" && startsName && isLast) return ".*";
    if (piece[0] === "*") return "[^/]*";
    if (piece === "?") return "[^/]";
    if (piece === "\\") throw new PatternError("dangling '\\'");
    if (piece === "[") throw new PatternError("unclosed character class; missing ']'");
    if (piece[0] === "[") return `[${piece.slice(1).replace(/^!/, "^").replace(/[\\[]/g, "\\$&")}`;
    if (piece === "{") depth++;
    else if (depth === 0 || (piece !== "," && piece !== "}")) return escapeRegex(piece.at(-1)!);
    else if (piece === "}") depth--;
    return piece === "{" ? "(?:" : piece === "," ? "|" : ")";
  };
  const source = glob.replace(globToken, (piece, offset: number) => {
    const translated = translatePiece(piece, glob[offset + piece.length]);
    previous = piece;
    return translated;
  });
  if (depth > 0) throw new PatternError("unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?)");
  return source;
}
