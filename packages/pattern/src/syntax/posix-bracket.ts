import { CharacterSet } from "../characters/character-set.ts";
import { namedClass } from "../characters/classes.ts";
import type { Cursor } from "./cursor.ts";
import { PatternError } from "./error.ts";
import type { RegexOptions } from "./options.ts";

const unmatched = "Unmatched [, [^, [:, [., or [=";
const controls = new Map(Object.entries({ a: 7, f: 12, n: 10, r: 13, t: 9, v: 11 }));

/** The character that an escape gives by its number: above ASCII it is a raw byte. */
function byte(digits: string, radix: number): number {
  const value = Number.parseInt(digits, radix) & 0xff;
  return value < 0x80 ? value : 0xdc00 + value;
}

/** Reads what follows a backslash, if it is one of the escapes that awk and sed have for a character. */
export function readCharacterEscape(cursor: Cursor, { dialect, tool }: RegexOptions): number | undefined {
  if (dialect !== "awk" && tool !== "sed") return undefined;
  const letter = cursor.match(/[afnrtv]/y);
  if (letter) return controls.get(letter[0]);
  const hex = cursor.match(/x([\da-fA-F]{1,2})/y);
  if (hex) return byte(hex[1]!, 16);
  const octal = cursor.match(dialect === "awk" ? /([0-7]{1,3})/y : /o([0-7]{1,3})/y);
  if (octal) return byte(octal[1]!, 8);
  if (dialect === "awk") return cursor.eat("b") ? 8 : undefined;
  const decimal = cursor.match(/d(\d{1,3})/y);
  if (decimal) return byte(decimal[1]!, 10);
  const control = cursor.match(/c(\\\\|[ -~])/y);
  return control && control[1]!.toUpperCase().charCodeAt(0) ^ 0x40;
}

function readNamed(cursor: Cursor, mark: string, options: RegexOptions): number | CharacterSet {
  const end = cursor.source.indexOf(`${mark}]`, cursor.position);
  if (end < 0) throw new PatternError(unmatched);
  const name = cursor.source.slice(cursor.position, end);
  cursor.position = end + 2;
  if (mark === ":") {
    const set = name === "word" || name === "ascii" ? undefined : namedClass(name, !options.bytewise);
    if (!set) throw new PatternError("Invalid character class name");
    return set;
  }
  if ([...name].length !== 1) throw new PatternError("Invalid collation character");
  return mark === "=" ? CharacterSet.of(name.codePointAt(0)!) : name.codePointAt(0)!;
}

function readMember(cursor: Cursor, options: RegexOptions): number | CharacterSet {
  if (cursor.atEnd) throw new PatternError(unmatched);
  const opening = cursor.match(/\[([:.=])/y);
  if (opening) return readNamed(cursor, opening[1]!, options);
  if (!cursor.eat("\\")) return cursor.next();
  const escaped = readCharacterEscape(cursor, options);
  if (escaped !== undefined) return escaped;
  if (options.dialect === "awk" && !cursor.atEnd) return cursor.next();
  // sed takes backslashes in pairs, so the second of `\\n` starts no escape.
  if (options.tool === "sed") cursor.match(/\\(?!-[^\]])/y);
  return 0x5c;
}

/** Reads the members of a bracket expression and its `]`, from after `[` or `[^`. */
export function readBracket(cursor: Cursor, options: RegexOptions): CharacterSet {
  if (cursor.atEnd) throw new PatternError("Invalid regular expression");
  if (options.tool && cursor.match(/:[^\]\-[]*[^\]\-[:]:\]/y)) {
    throw new PatternError("character class syntax is [[:space:]], not [:space:]");
  }
  const members: CharacterSet[] = [];
  const seesRange = () => cursor.peek() === "-" && cursor.peek(1) !== "]" && cursor.peek(1) !== "";
  do {
    const first = readMember(cursor, options);
    if (!seesRange() || (typeof first !== "number" && options.dialect === "awk")) {
      members.push(typeof first === "number" ? CharacterSet.of(first) : first);
      continue;
    }
    cursor.next();
    const last = readMember(cursor, options);
    if (typeof first !== "number" || typeof last !== "number" || last < first || seesRange()) {
      throw new PatternError("Invalid range end");
    }
    members.push(new CharacterSet([[first, last]]));
  } while (!cursor.eat("]"));
  return CharacterSet.union(members);
}
