import { CharacterSet, type Range } from "./character-set.ts";

const alphabetic = String.raw`[\p{Alphabetic}\p{Nd}]`;
const noBreakSpaces = String.raw`\xa0\u2007\u202f`;
const unprintable = String.raw`[\p{Cc}\p{Cs}\p{Cn}\p{Zl}\p{Zp}]`;
const blank = String.raw`(?![${noBreakSpaces}])\p{Zs}`;

/** Each class as pairs of first and last ASCII characters, and as glibc's `C.UTF-8` continues it. */
const definitions = new Map<string, readonly [ascii: string, beyond?: string]>([
  ["alnum", ["09AZaz", alphabetic]],
  ["alpha", ["AZaz", alphabetic]],
  ["ascii", ["\0\x7f"]],
  ["blank", ["\t\t  ", blank]],
  ["cntrl", ["\0\x1f\x7f\x7f", String.raw`[\p{Cc}\p{Zl}\p{Zp}]`]],
  ["digit", ["09"]],
  ["graph", ["!~", `(?!${unprintable}|${blank})`]],
  ["lower", ["az", String.raw`\p{Lowercase}`]],
  ["print", [" ~", `(?!${unprintable})`]],
  ["punct", ["!/:@[`{~", `(?!${unprintable}|${blank}|${alphabetic})`]],
  ["space", ["\t\r  ", String.raw`${blank}|[\p{Zl}\p{Zp}]`]],
  ["upper", ["AZ", String.raw`\p{Uppercase}`]],
  ["word", ["09AZ__az", alphabetic]],
  ["xdigit", ["09AFaf"]],
]);

const built = new Map<string, CharacterSet>();

function testFor(source: string): (point: number) => boolean {
  let expression: RegExp | undefined;
  return (point) => {
    expression ??= new RegExp(`^(?:${source})`, "u");
    return expression.test(String.fromCodePoint(point));
  };
}

/** The set for `[:name:]`. */
export function namedClass(name: string, unicode: boolean): CharacterSet | undefined {
  const definition = definitions.get(name);
  if (!definition) return undefined;
  const key = `${name} ${unicode}`;
  if (!built.has(key)) {
    const [ascii, beyond] = definition;
    const ranges: Range[] = [];
    for (let at = 0; at < ascii.length; at += 2) ranges.push([ascii.charCodeAt(at), ascii.charCodeAt(at + 1)]);
    built.set(key, new CharacterSet(ranges, unicode && beyond ? testFor(beyond) : undefined));
  }
  return built.get(key);
}

function propertyExpression(name: string): RegExp | undefined {
  const bare = name.replace(/^(?:sc|scx|script|gc)[=:]/i, "").replace("L&", "LC");
  if (!/^[\w -]+$/.test(bare)) return undefined;
  const words = bare.split(/[ _-]/);
  const titled = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()).join("_");
  for (const spelling of [bare, titled, `Script=${titled}`]) {
    try {
      return new RegExp(`\\p{${spelling}}`, "u");
    } catch {
      // Only the platform knows which names exist.
    }
  }
  return undefined;
}

/** The set for `\p{name}`: a category, a script, a binary property or a POSIX class. */
export function unicodeProperty(name: string): CharacterSet | undefined {
  const known = namedClass(name.toLowerCase(), true) ?? built.get(name);
  if (known) return known;
  const expression = propertyExpression(name);
  if (!expression) return undefined;
  const has = (point: number) => expression.test(String.fromCodePoint(point));
  const ranges: Range[] = [];
  for (let point = 0; point < 0x80; point++) if (has(point)) ranges.push([point, point]);
  const set = new CharacterSet(ranges, has);
  if (built.size < 256) built.set(name, set);
  return set;
}
