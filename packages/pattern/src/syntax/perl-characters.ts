import { CharacterSet, newline } from "../characters/character-set.ts";
import { namedClass, unicodeProperty } from "../characters/classes.ts";
import type { Cursor } from "./cursor.ts";
import { PatternError } from "./error.ts";

const controls = new Map(Object.entries({ a: 7, b: 8, e: 27, f: 12, n: 10, r: 13, t: 9 }));

export const verticalSpace = new CharacterSet([
  [0x0a, 0x0d],
  [0x85, 0x85],
  [0x2028, 0x2029],
]);

export interface CharacterRules {
  /** Whether `\w` and the like reach beyond ASCII. */
  readonly unicode: boolean;
  readonly bytewise: boolean;
}

function shorthand(letter: string, { unicode }: CharacterRules): CharacterSet {
  if (letter === "d") return unicode ? unicodeProperty("Nd")! : namedClass("digit", false)!;
  if (letter === "s") return unicode ? unicodeProperty("White_Space")! : namedClass("space", false)!;
  if (letter === "h") return CharacterSet.union([CharacterSet.of(9), unicodeProperty("Zs")!]);
  return letter === "v" ? verticalSpace : namedClass("word", unicode)!;
}

function readProperty(cursor: Cursor, negated: boolean): CharacterSet {
  const found = cursor.match(/\{(\^?)([^}]*)\}|([A-Za-z])/y);
  if (!found) throw new PatternError("malformed \\P or \\p sequence");
  const set = unicodeProperty(found[2] ?? found[3]!);
  if (!set) throw new PatternError("unknown property after \\P or \\p");
  return negated === (found[1] === "^") ? set : set.complement();
}

function readNumbered(cursor: Cursor): number | undefined {
  const hex = cursor.match(/(?:[xu]\{|N\{U\+)([\da-fA-F]+)\}|u([\da-fA-F]{4})|x(?!\{)([\da-fA-F]{0,2})/y);
  if (hex) return Number.parseInt(hex[1] ?? hex[2] ?? (hex[3] || "0"), 16);
  const octal = cursor.match(/o\{([0-7]+)\}|([0-7]{1,3})/y);
  if (octal) return Number.parseInt(octal[1] ?? octal[2]!, 8);
  const control = cursor.match(/c([ -~])/y);
  return control && control[1]!.toUpperCase().charCodeAt(0) ^ 0x40;
}

/** Reads what follows a backslash, where that stands for a character or a class of them. */
export function readEscape(cursor: Cursor, rules: CharacterRules): number | CharacterSet {
  if (cursor.atEnd) throw new PatternError("\\ at end of pattern");
  const numbered = readNumbered(cursor);
  if (numbered !== undefined) {
    if (numbered > 0x10ffff) throw new PatternError("character code point value in \\x{} or \\o{} is too large");
    return rules.bytewise && numbered >= 0x80 && numbered <= 0xff ? 0xdc00 + numbered : numbered;
  }
  const point = cursor.next();
  const letter = String.fromCodePoint(point);
  if ("dshvw".includes(letter)) return shorthand(letter, rules);
  if ("DSHVW".includes(letter)) return shorthand(letter.toLowerCase(), rules).complement();
  if (letter === "p" || letter === "P") return readProperty(cursor, letter === "P");
  if (letter === "N") return newline.complement();
  if (!/[A-Za-z]/.test(letter)) return point;
  const control = controls.get(letter);
  if (control === undefined) throw new PatternError("unrecognized character follows \\");
  return control;
}

function readMember(cursor: Cursor, rules: CharacterRules, ignoreCase: boolean): number | CharacterSet {
  if (cursor.atEnd) throw new PatternError("missing terminating ] for character class");
  const quoted = cursor.match(/\\Q(.*?)\\E/sy);
  if (quoted) return CharacterSet.union(Array.from(quoted[1]!, (each) => CharacterSet.of(each.codePointAt(0)!)));
  if (cursor.eat("\\")) return readEscape(cursor, rules);
  const named = cursor.match(/\[:(\^?)(\w+):\]/y);
  if (!named) return cursor.next();
  const names = ignoreCase && /^(upper|lower)$/.test(named[2]!) ? ["upper", "lower"] : [named[2]!];
  const sets = names.flatMap((name) => namedClass(name, rules.unicode) ?? []);
  if (sets.length === 0) throw new PatternError("unknown POSIX class name");
  const set = CharacterSet.union(sets);
  return named[1] ? set.complement() : set;
}

/** Reads a character class, from after its `[`. */
export function readClass(cursor: Cursor, rules: CharacterRules, ignoreCase: boolean): CharacterSet {
  const negated = cursor.eat("^");
  const listed: CharacterSet[] = [];
  const classes: CharacterSet[] = [];
  do {
    const first = readMember(cursor, rules, ignoreCase);
    if (typeof first !== "number") {
      classes.push(first);
      continue;
    }
    const last = cursor.match(/-(?!\])/y) ? readMember(cursor, rules, ignoreCase) : first;
    if (typeof last !== "number") throw new PatternError("invalid range in character class");
    if (last < first) throw new PatternError("range out of order in character class");
    listed.push(new CharacterSet([[first, last]]));
  } while (!cursor.eat("]"));
  const letters = CharacterSet.union(listed);
  const set = CharacterSet.union([ignoreCase ? letters.ignoringCase() : letters, ...classes]);
  return negated ? set.complement() : set;
}
