import { attempt, decode, SystemError, type Task } from "@x/kernel";
import { list, readText, text } from "@x/utility";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { sortPaths } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import { formatPerson, signatureOf } from "./commits.ts";

export const wordingOptions = {
  messages: list("-m, --message=TEXT", "one paragraph of the message"),
  file: text("-F, --file=FILE", "read the message from a file, or from - for stdin"),
};

/** The message that `-m` or `-F` gives. */
export function* readWording(
  { process }: Repository,
  { messages, file }: { messages: readonly string[]; file: string | undefined },
): Task<string | undefined> {
  if (messages.length > 0 && file !== undefined) throw fatal("options '-m' and '-F' cannot be used together");
  if (file === undefined) return messages.length > 0 ? messages.join("\n\n") : undefined;
  if (file === "-") return yield* readText(process, process.stdin);
  const content = yield* attempt(process.files.readFile(file));
  if (content instanceof SystemError) throw fatal(`could not read log file '${file}': ${content.message}`);
  return decode(content);
}

/** Takes out needless white space, and perhaps the lines that start with `#`, as git does after an editor. */
export function tidyMessage(written: string, stripsComments = false): string {
  if (written.includes("\0")) throw fatal("a NUL byte in commit log message not allowed.");
  const lines = written.split("\n").filter((line) => !(stripsComments && line.startsWith("#")));
  return `${lines.map((line) => line.trimEnd()).join("\n")}\n`
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n+/, "")
    .replace(/\n\n$/, "\n");
}

/** Adds a line to the trailers that end a message, or starts them. */
export function withTrailer(message: string, trailer: string): string {
  const ended = message.replace(/[^\n]$/, "$&\n");
  const start = ended.lastIndexOf("\n\n");
  const lines = ended.slice(start + 2, -1).split("\n");
  const hasTrailers = start >= 0 && lines.every((line) => /^([\w-]+: |\(cherry picked from commit )/.test(line));
  return `${ended}${hasTrailers ? "" : "\n"}${trailer}\n`;
}

export function* signOff(repository: Repository, message: string): Task<string> {
  const trailer = `Signed-off-by: ${formatPerson(yield* signatureOf(repository, "COMMITTER"))}`;
  return message.endsWith(`${trailer}\n`) ? message : withTrailer(message, trailer);
}

/** Lists the files that are in conflict in comments at the end of a prepared message. */
export function withConflicts(message: string, paths: Iterable<string>): string {
  return `${message}\n# Conflicts:\n${asLines(sortPaths(paths).map((path) => `#\t${path}`))}`;
}

export function withoutSignature(tagMessage: string): string {
  return tagMessage.replace(/^-----BEGIN (\w+ SIGNATURE|SIGNED MESSAGE)-----.*/ms, "");
}
