const ESCAPE =
  /\\(?:([0-7]{1,3})|x\{([\da-fA-F]*)\}?|x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|U([\da-fA-F]{1,8})|c(\\\\?|.)|(.))/gsu;
const RAW_BYTES = /[\udc80-\udcff]+/gu;
const RAW_BYTE_BASE = 0xdc00;

const NAMED: ReadonlyMap<string, string> = new Map(
  Object.entries({ a: "\x07", b: "\b", e: "\x1b", E: "\x1b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }),
);

/** Decodes the inside of `$'…'`. A NUL ends the text; a byte that is not UTF-8 is U+DC00 plus that byte. */
export function decodeAnsiQuotes(text: string): string {
  if (!text.includes("\\") && !text.includes("\0")) return text;
  const decoded = text.replace(ESCAPE, decodeEscape);
  const nul = decoded.indexOf("\0");
  return (nul < 0 ? decoded : decoded.slice(0, nul)).replace(RAW_BYTES, joinBytes);
}

function decodeEscape(written: string, ...groups: (string | undefined)[]): string {
  const [octal, braced, hex, short, long, control, other = ""] = groups;
  if (octal) return byte(Number.parseInt(octal, 8) & 0xff);
  if (braced !== undefined) return byte(Number.parseInt(`0${braced.slice(-2)}`, 16));
  if (hex) return byte(Number.parseInt(hex, 16));
  const unicode = short ?? long;
  if (unicode) return codePoint(Number.parseInt(unicode, 16));
  if (control) return control === "?" ? "\x7f" : controlCharacter(control);
  return NAMED.get(other) ?? ("\\'\"?".includes(other) ? other : written);
}

function controlCharacter(text: string): string {
  const [first = 0, ...rest] = new TextEncoder().encode(text.startsWith("\\") ? "\\" : text);
  return byte(first & 0x1f) + rest.map(byte).join("");
}

function byte(value: number): string {
  return String.fromCharCode(value < 0x80 ? value : RAW_BYTE_BASE + value);
}

/** Bash encodes surrogates and values past Unicode by UTF-8's original scheme, of up to six bytes. */
function codePoint(value: number): string {
  if (value < 0xd800 || (value > 0xdfff && value <= 0x10ffff)) return String.fromCodePoint(value);
  if (value > 0x7fffffff) return "";
  let tail = "";
  let rest = value;
  while (rest >= 0x40 >> tail.length) {
    tail = byte(0x80 | (rest & 0x3f)) + tail;
    rest >>= 6;
  }
  return byte(((0xff80 >> tail.length) & 0xff) | rest) + tail;
}

/** Turns the bytes that do make up UTF-8 into their characters. */
function joinBytes(run: string): string {
  const bytes = Uint8Array.from(run, (character) => character.charCodeAt(0) - RAW_BYTE_BASE);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  for (let index = 0; index < bytes.length; ) {
    const length = Math.clz32(~(bytes[index]! << 24));
    const sequence = bytes.subarray(index, index + length);
    const character = decoder.decode(sequence);
    const valid = !character.includes("\ufffd") || sequence.join() === "239,191,189";
    text += valid ? character : run[index];
    index += valid ? length : 1;
  }
  return text;
}
