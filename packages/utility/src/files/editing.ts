import { hasRawBytes } from "@x/kernel";

/** The two sides of an edit by a model, which writes UTF-8 and ends its lines with `\n`. */
export interface TextEdit {
  readonly quoted: string;
  readonly added: string;
}

/** Why an edit would miss a file's text or damage it, if it would. The words follow the file's name. */
export function obstacleToEdit(text: string, { quoted, added }: TextEdit): string | undefined {
  if ((quoted + added).includes("\n") && text.includes("\r") && !text.includes("\n"))
    return "ends its lines with CR alone; convert it with `tr '\\r' '\\n'`";
  if (!hasRawBytes(text)) return undefined;
  if (quoted.includes("\ufffd") && !text.includes("\ufffd"))
    return "is not in UTF-8; quote text without \ufffd, or convert the file with `iconv`";
  // A lone surrogate stands for one byte, and is written as that.
  return /[^\p{ASCII}\p{Surrogate}]/u.test(added)
    ? "is not in UTF-8, so only ASCII can be put in it; convert it with `iconv`"
    : undefined;
}
