import { deflate } from "@x/codecs";

const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const bytesPerLine = 52;

/** A whole file in git's binary form: deflated, then in base 85, each line led by a letter that gives its length. */
export function formatLiteral(content: Uint8Array): string {
  const packed = deflate(content);
  const lines = [`literal ${content.length}`];
  for (let start = 0; start < packed.length; start += bytesPerLine)
    lines.push(formatLine(packed.subarray(start, start + bytesPerLine)));
  return `${lines.join("\n")}\n\n`;
}

function formatLine(bytes: Uint8Array): string {
  let line = digits[9 + bytes.length]!;
  for (let start = 0; start < bytes.length; start += 4) {
    let word = 0;
    for (let index = start; index < start + 4; index++) word = word * 256 + (bytes[index] ?? 0);
    for (let place = 85 ** 4; place >= 1; place /= 85) line += digits[Math.floor(word / place) % 85];
  }
  return line;
}

/** The deflated bytes that one line of a binary patch holds. */
export function parseBinaryLine(line: string): number[] {
  const bytes: number[] = [];
  for (let start = 1; start < line.length; start += 5) {
    const word = [...line.slice(start, start + 5)].reduce((sum, digit) => sum * 85 + digits.indexOf(digit), 0);
    bytes.push(word >>> 24, (word >>> 16) & 255, (word >>> 8) & 255, word & 255);
  }
  return bytes.slice(0, digits.indexOf(line[0]!) - 9);
}
