import { hasRawBytes } from "@x/kernel";

/** Says why a text, which starts on some line of its file, is not UTF-8, and what to do about it. */
export function encodingFault(text: string, firstLine = 1): string | undefined {
  if (!hasRawBytes(text) && !text.includes("\0")) return undefined;
  if (text.startsWith("PK\x03\x04"))
    return "this is a zip archive, not text; convert a workbook with 'xan from -f xlsx'";
  if (text.includes("\0"))
    return "there are NUL bytes, so the encoding is not UTF-8; for UTF-16, use 'iconv -f UTF-16 -t UTF-8'";
  const line = firstLine + text.slice(0, text.search(/\p{Surrogate}/u)).split(/\r\n?|\n/).length - 1;
  return `line ${line}: the encoding is not UTF-8; for a file from Windows, try 'iconv -f WINDOWS-1252 -t UTF-8'`;
}
