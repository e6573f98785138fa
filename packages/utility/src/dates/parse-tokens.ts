export type Unit = "years" | "months" | "days" | "seconds";

/** The words and numbers of a date string. A mark, such as `:` or the `T` of ISO 8601, is its own kind. */
export interface Token {
  readonly kind: Kind;
  /** A number's whole part, rounded down; a month from 1; a weekday from 0; a zone's seconds east; a unit's size. */
  readonly value: number;
  readonly digits?: number;
  readonly negative?: boolean;
  readonly nanoseconds?: number;
  readonly unit?: Unit;
  /** As written, in capitals. */
  readonly word?: string;
}

export type Kind =
  | ("unsigned" | "signed" | "unsignedDecimal" | "signedDecimal")
  | ("month" | "weekday" | "meridian" | "zone" | "summerZone" | "localZone" | "dst")
  | ("unit" | "dayShift" | "ordinal" | "ago")
  | (":" | "/" | "," | "@" | "T" | "J" | "unknown");

const months = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER".split(" ");
const weekdays = "SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY".split(" ");

const units: Readonly<Record<string, readonly [Unit, number]>> = {
  YEAR: ["years", 1],
  MONTH: ["months", 1],
  FORTNIGHT: ["days", 14],
  WEEK: ["days", 7],
  DAY: ["days", 1],
  HOUR: ["seconds", 3600],
  MINUTE: ["seconds", 60],
  MIN: ["seconds", 60],
  SECOND: ["seconds", 1],
  SEC: ["seconds", 1],
};

/** Each entry is a word and its value; those of zones are hours east. `second` is a unit, and so no ordinal. */
const vocabulary: readonly (readonly [Kind, string])[] = [
  ["meridian", "AM 0,PM 12"],
  ["month", "SEPT 9"],
  ["weekday", "TUES 2,WEDNES 3,THUR 4,THURS 4"],
  ["dst", "DST 0"],
  ["ago", "AGO -1,HENCE 1"],
  ["dayShift", "TOMORROW 1,YESTERDAY -1,TODAY 0,NOW 0"],
  ["ordinal", "LAST -1,THIS 0,NEXT 1,FIRST 1,THIRD 3,FOURTH 4,FIFTH 5,SIXTH 6,SEVENTH 7,EIGHTH 8,NINTH 9"],
  ["ordinal", "TENTH 10,ELEVENTH 11,TWELFTH 12"],
  ["zone", "GMT 0,UT 0,UTC 0,WET 0,ART -3,BRT -3,NST -3.5,AST -4,CLT -4,EST -5,CST -6,MST -7,PST -8,AKST -9"],
  ["zone", "HST -10,HAST -10,SST -12,WAT 1,CET 1,MET 1,MEZ 1,EET 2,CAT 2,SAST 2,EAT 3,MSK 3,IST 5.5,SGT 8,KST 9"],
  ["zone", "JST 9,GST 10,NZST 12"],
  ["summerZone", "WEST 1,BST 1,BRST -2,NDT -2.5,ADT -3,CLST -3,EDT -4,CDT -5,MDT -6,PDT -7,AKDT -8,HADT -9"],
  ["summerZone", "CEST 2,MEST 2,MESZ 2,EEST 3,MSD 4,NZDT 13"],
  ["zone", "A 1,B 2,C 3,D 4,E 5,F 6,G 7,H 8,I 9,K 10,L 11,M 12,Z 0"],
  ["zone", "N -1,O -2,P -3,Q -4,R -5,S -6,U -8,V -9,W -10,X -11,Y -12"],
  ["T", "T -7"],
  ["J", "J 0"],
];

let words: Map<string, Token> | undefined;

function listWords(): Map<string, Token> {
  const table = new Map<string, Token>();
  const add = (word: string, token: Token): unknown => table.set(word, { ...token, word });
  for (const [kind, names, first] of [["month", months, 1] as const, ["weekday", weekdays, 0] as const]) {
    for (const [index, name] of names.entries()) {
      for (const word of [name, name.slice(0, 3), `${name.slice(0, 3)}.`]) add(word, { kind, value: first + index });
    }
  }
  for (const [name, [unit, value]] of Object.entries(units)) {
    for (const word of [name, `${name}S`]) add(word, { kind: "unit", unit, value });
  }
  for (const [kind, entries] of vocabulary) {
    const scale = kind === "zone" || kind === "summerZone" || kind === "T" ? 3600 : 1;
    for (const [word, value] of entries.split(",").map((entry) => entry.split(" "))) {
      add(word!, { kind, value: Number(value) * scale });
    }
  }
  return table;
}

function wordToken(word: string, localZones: ReadonlyMap<string, number>): Token {
  words ??= listWords();
  const local = /^(GMT|UTC?)$/.test(word) ? undefined : localZones.get(word);
  if (local !== undefined) return { kind: "localZone", value: local };
  const exact = words.get(word);
  if (exact) return exact;
  const dotless = words.get(word.replaceAll(".", ""));
  const isZone = (dotless?.kind === "zone" || dotless?.kind === "summerZone") && dotless.word!.length > 1;
  return dotless && (isZone || /^[AP]\.M\.$/.test(word)) ? dotless : { kind: "unknown", value: 0 };
}

function numberToken(sign: string | undefined, whole: string, fraction: string | undefined): Token {
  const negative = sign === "-";
  const value = negative ? 0 - Number(whole) : Number(whole);
  if (!Number.isSafeInteger(value)) return { kind: "unknown", value: 0 };
  if (fraction === undefined) return { kind: sign ? "signed" : "unsigned", value, digits: whole.length, negative };
  const kind = sign ? "signedDecimal" : "unsignedDecimal";
  const nanoseconds = Number(fraction.slice(0, 9).padEnd(9, "0"));
  // Excess precision is dropped towards the past.
  const below = negative ? nanoseconds + (/[1-9]/.test(fraction.slice(9)) ? 1 : 0) : 0;
  return below > 0 ? { kind, value: value - 1, nanoseconds: 1e9 - below } : { kind, value, nanoseconds };
}

const lexemes = /(?:([-+])\s*)?(\d+)(?:[.,](\d+))?|([a-z][a-z.]*)|\S/gi;

/** Splits a date string. Comments in parentheses and signs that no number follows are dropped. */
export function tokenize(text: string, findLocalZones: () => ReadonlyMap<string, number>): Token[] {
  const tokens: Token[] = [];
  let localZones: ReadonlyMap<string, number> | undefined;
  let depth = 0;
  lexemes.lastIndex = 0;
  for (let found = lexemes.exec(text); found; found = lexemes.exec(text)) {
    const { 0: lexeme, 1: sign, 2: whole, 3: fraction, 4: word } = found;
    if (lexeme === "(") depth++;
    else if (depth > 0) depth -= lexeme === ")" ? 1 : 0;
    else if (whole) tokens.push(numberToken(sign, whole, fraction));
    else if (word) {
      localZones ??= findLocalZones();
      tokens.push(wordToken(word.toUpperCase(), localZones));
    } else if (":/,@".includes(lexeme)) tokens.push({ kind: lexeme as Kind, value: 0 });
    else if (!"+-".includes(lexeme)) tokens.push({ kind: "unknown", value: 0 });
  }
  return tokens;
}
