import { attempt, hasRawBytes, type Process, SystemError, type Task } from "@x/kernel";
import { Failure, readText, tryInput } from "@x/utility";

/** A file's text, without a byte order mark. What is not UTF-8 is refused, since an edit would spoil it. */
export function* readDocumentText(process: Process, name: string): Task<string> {
  const input = yield* tryInput(process, name);
  if (input instanceof SystemError) throw new Failure(`${name}: ${input.message}`);
  const text = yield* attempt(readText(process, input));
  yield* input.close();
  if (text instanceof SystemError) throw new Failure(`${name}: ${text.message}`);
  if (!hasRawBytes(text) && !text.includes("\0")) return text.replace(/^\ufeff/, "");
  const line = text.slice(0, text.search(/[\0\p{Surrogate}]/u)).split("\n").length;
  throw new Failure(
    `bad file '${name}': line ${line}: a NUL, or a byte that is not UTF-8; convert the encoding with iconv`,
  );
}
