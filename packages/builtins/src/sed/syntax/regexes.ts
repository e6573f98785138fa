import { compileRegex, type Match, PatternError, type Regex } from "@x/pattern";
import { Failure } from "@x/utility";
import { expandEscapes } from "./escapes.ts";
import type { Search, Syntax } from "./program.ts";
import type { Scanner } from "./scanner.ts";

/** Compiles an expression with its flags, `I` and `M` in either case. The empty one gives `undefined`. */
export function readRegex(source: string, flags: string, scanner: Scanner, syntax: Syntax): Search | undefined {
  if (source === "") return flags === "" ? undefined : scanner.fail("cannot specify modifiers on empty regexp");
  const { extended, posix, nullData, bytewise } = syntax;
  const multiline = /m/i.test(flags);
  const expanded = expandEscapes(source, "regex", scanner, syntax);
  try {
    const regex = compileRegex(posix ? withoutExtensions(expanded, extended) : expanded, {
      dialect: extended ? "extended" : "basic",
      tool: "sed",
      ignoreCase: /i/i.test(flags),
      multiline: multiline && !nullData,
      dotAll: !multiline,
      bytewise,
    });
    return multiline && nullData ? withinRecords(regex) : regex;
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    if (error.message.startsWith("character class syntax")) throw new Failure(error.message, 4);
    return scanner.fail(error.message);
  }
}

/** Under `--posix`, GNU's operators stand for themselves. */
function withoutExtensions(source: string, extended: boolean): string {
  const extensions = extended ? "wWsSbB<>`'" : "wWsSbB<>`'+?|";
  return source.replace(/\[\^?\]?(?:\[:\w+:\]|[^\]])*\]?|\\(.)/gs, (whole, escaped?: string) =>
    escaped && extensions.includes(escaped) ? escaped : whole,
  );
}

/** With `-z`, the `M` flag searches each NUL-separated record of the pattern space by itself. */
function withinRecords(regex: Regex): Search {
  const exec: Search["exec"] = (text, from, budget) => {
    for (let start = from > 0 ? text.lastIndexOf("\0", from - 1) + 1 : 0; start <= text.length; ) {
      const separator = text.indexOf("\0", start);
      const end = separator < 0 ? text.length : separator;
      const match = regex.exec(text.slice(start, end), Math.max(0, from - start), budget);
      if (match) return shifted(match, start);
      start = end + 1;
    }
    return undefined;
  };
  return { groupCount: regex.groupCount, exec, test: (text, budget) => exec(text, 0, budget) !== undefined };
}

function shifted(match: Match, offset: number): Match {
  return {
    start: match.start + offset,
    end: match.end + offset,
    group: (index) => match.group(index),
    span(index) {
      const span = match.span(index);
      return span && [span[0] + offset, span[1] + offset];
    },
  };
}
