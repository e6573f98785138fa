import { type Data, decode, parentOf } from "@x/kernel";
import type { CommandFiles } from "@x/shell";
import * as z from "zod";

export const pathInput = z.string().regex(/^[^\0]+$/, "expected a path");
export const filePathInput = pathInput.describe("Absolute, or from the project's root");

/** Not normalised, since `..` after a link is the filesystem's to resolve. */
export function locate(path: string, root: string): string {
  return path.startsWith("/") ? path : `${root.replace(/\/$/, "")}/${path}`;
}

/** Each byte that is not UTF-8 becomes a lone surrogate, and is that byte again when the text is written. */
export async function readText(files: CommandFiles, path: string): Promise<string> {
  const text = decode(await files.readBytes(path));
  if (/^(\udcff\udcfe|\udcfe\udcff)/.test(text))
    throw new Error(`${path} is in UTF-16; convert it with \`iconv -f UTF-16 -t UTF-8\` in bash`);
  if (text.includes("\0")) throw new Error(`${path} is not text; look at it with \`file\` or \`xxd\` in bash`);
  return text;
}

/** Many readers of JSON reject a lone surrogate. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

export async function writeWithParents(files: CommandFiles, path: string, content: Data): Promise<void> {
  if (path.includes("/")) await files.makeDirectory(parentOf(path), { recursive: true });
  await files.writeFile(path, content);
}
