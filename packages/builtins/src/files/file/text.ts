import { decode, hasRawBytes } from "@x/kernel";
import type { Kind } from "./formats.ts";

interface Decoded {
  readonly name: string;
  readonly encoding: string;
  readonly text: string;
}

const sampleSize = 65_536;
const longLine = 300;

/** In a description, `@` stands for the encoding. */
const languages: readonly (readonly [sign: RegExp, description: string, mime: string])[] = [
  [/^#! ?\S*\/(env )?bash\b/, "Bourne-Again shell script, @ executable", "text/x-shellscript"],
  [/^#! ?\/bin\/sh\b/, "POSIX shell script, @ executable", "text/x-shellscript"],
  [/^#! ?\S*\/(env )?node/, "Node.js script executable, @", "application/javascript"],
  [/^#! ?\S*\/(env )?python/, "Python script, @ executable", "text/x-script.python"],
  [/^#! ?\S*\/(env )?ruby/, "Ruby script, @ executable", "text/x-ruby"],
  [/^#! ?\S*\/(env )?perl/, "Perl script text executable", "text/x-perl"],
  [/^(<\?xml[^>]*>\s*)?<svg\b/, "SVG Scalable Vector Graphics image", "image/svg+xml"],
  [/^<\?xml version=.1\.0/, "XML 1.0 document, @", "text/xml"],
  [/^\s*<(!doctype html|html|head)\b/i, "HTML document, @", "text/html"],
  [/^<\?php/, "PHP script, @", "text/x-php"],
  [/^diff --git |^--- .*\n\+\+\+ .*\n@@/, "unified diff output, @", "text/x-diff"],
  [/^#include [<"]/m, "C source, @", "text/x-c"],
  [/^import .{1,200} from ["']/m, "JavaScript source, @", "application/javascript"],
  [/^(from [\w.]+ import |def \w+\(.*\):$)/m, "Python script, @ executable", "text/x-script.python"],
  [/^(CFLAGS|LDFLAGS|all:|\.PHONY)/m, "makefile script, @", "text/x-makefile"],
];

/** `undefined` if the bytes are not text. */
export function textKind(bytes: Uint8Array, head: string): Kind | undefined {
  const decoded = decodeSample(bytes, head.slice(0, sampleSize));
  if (!decoded) return undefined;
  const { name, encoding, text } = decoded;
  const data = dataFormat(head);
  if (data) return { ...data, encoding };
  const start = text.slice(0, 8192);
  const [, template, mime = "text/plain"] = languages.find(([sign]) => sign.test(start)) ?? [];
  if (template && !template.includes("@")) return { description: template, mime, encoding };
  const interpreter = /^#! ?(?:\/usr\/bin\/env |(?=\/))(.+)/.exec(start)?.[1];
  const plain = interpreter ? `a ${interpreter} script, ${name} text executable` : `${name} text`;
  return {
    description: [template?.replace("@", `${name} text`) ?? plain, ...traits(text)].join(", with "),
    mime,
    encoding,
  };
}

function isControl(code: number): boolean {
  return code < 7 || (code > 13 && code < 32 && code !== 27) || code === 127;
}

function decodeSample(bytes: Uint8Array, head: string): Decoded | undefined {
  const sample = bytes.subarray(0, sampleSize);
  if (head.startsWith("\xff\xfe") || head.startsWith("\xfe\xff")) {
    const [order, encoding] = head[0] === "\xff" ? ["little", "utf-16le"] : ["big", "utf-16be"];
    return { name: `Unicode text, UTF-16, ${order}-endian`, encoding, text: new TextDecoder(encoding).decode(sample) };
  }
  if (sample.some(isControl)) return undefined;
  if (sample.every((byte) => byte < 0x80)) return { name: "ASCII", encoding: "us-ascii", text: head };
  const text = decode(sample);
  // The sample may end inside a character.
  if (
    !hasRawBytes(
      sample.length < bytes.length
        ? decode(
            sample.subarray(
              0,
              sample.findLastIndex((byte) => byte >> 6 !== 2),
            ),
          )
        : text,
    )
  ) {
    return {
      name: `Unicode text, UTF-8${text.startsWith("\ufeff") ? " (with BOM)" : ""}`,
      encoding: "utf-8",
      text: text.replace(/^\ufeff/, ""),
    };
  }
  if (/[\x80-\x84\x86-\x9f]/.test(head))
    return { name: "Non-ISO extended-ASCII", encoding: "unknown-8bit", text: head };
  return { name: "ISO-8859", encoding: "iso-8859-1", text: head };
}

function traits(text: string): string[] {
  const longest = text.split(/[\r\n]/).reduce((length, line) => Math.max(length, line.length), 0);
  const endings = Object.entries({ CRLF: /\r\n/, CR: /\r(?!\n)/, LF: /(?<!\r)\n/ }).filter(([, ending]) =>
    ending.test(text),
  );
  const terminators = endings.map(([name]) => name).join(", ") || "no";
  const found = [
    longest > longLine && `very long lines (${longest})`,
    terminators !== "LF" && `${terminators} line terminators`,
    text.includes("\x1b") && "escape sequences",
    text.includes("\b") && "overstriking",
  ];
  return found.filter((trait) => trait !== false);
}

function dataFormat(text: string): Kind | undefined {
  if (isJson(text)) return { description: "JSON text data", mime: "application/json" };
  const lines = text.split("\n", 11).slice(0, -1);
  if (lines.length > 1 && lines.slice(0, 2).every(isJson))
    return { description: "New Line Delimited JSON text data", mime: "application/x-ndjson" };
  const commas = lines.map((line) => line.replace(/"[^"]*"/g, "").split(",").length - 1);
  return lines.length > 2 && commas.every((count) => count > 0 && count === commas[0])
    ? { description: "CSV text", mime: "text/csv" }
    : undefined;
}

function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
