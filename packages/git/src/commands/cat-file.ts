import type { Task } from "@x/kernel";
import { flag, LineReader, lastOf, text, UsageFailure } from "@x/utility";
import { quotingOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import { peel, readVisibleTree, requireVisibleBlob, resolveRevision, unknownPath } from "../history/revisions.ts";
import type { GitObject } from "../repository/pack.ts";
import type { Repository } from "../repository/repository.ts";
import { formatEntry } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";

const usualHeader = { implied: "%(objectname) %(objecttype) %(objectsize)", group: "action" };

export const catFile = defineSubcommand({
  name: "cat-file",
  summary: "show an object's content, type or size",
  usage: ["-p | -t | -s | -e OBJECT", "TYPE OBJECT", "--batch[=FORMAT] | --batch-check[=FORMAT]"],
  options: {
    action: lastOf(
      {
        print: flag("-p", "print the content, with a tree as a list"),
        type: flag("-t", "print the type"),
        size: flag("-s", "print the size"),
        exists: flag("-e", "end with 0 if the object exists"),
      },
      { group: "action" },
    ),
    batch: text("--batch[=FORMAT]", "print a header and the content of each object named on stdin", usualHeader),
    check: text("--batch-check[=FORMAT]", "print only the headers", usualHeader),
  },
  *run(repository, { action, batch, check }, { all }) {
    const { objects, process } = repository;
    const header = batch ?? check;
    if (all.length !== (header !== undefined ? 0 : action ? 1 : 2)) throw new UsageFailure("wrong number of arguments");
    if (header !== undefined) return yield* answerEach(repository, header, batch !== undefined);
    const word = all.at(-1)!;
    const named = yield* resolveRevision(repository, word);
    if (!named) throw (yield* unknownPath(repository, word)) ?? fatal(`Not a valid object name ${word}`);
    if (!action && !/^(blob|tree|commit|tag)$/.test(all[0]!)) throw fatal(`invalid object type "${all[0]}"`);
    const id = action ? named : yield* peel(repository, named, all[0]);
    const object = id === undefined ? undefined : yield* objects.find(id);
    if (action === "exists") return object ? 0 : 1;
    if (!id || !object) throw fatal(action ? `Not a valid object name ${word}` : `git cat-file ${word}: bad file`);
    if (action === "type" || action === "size")
      yield* process.stdout.write(`${action === "type" ? object.type : object.content.length}\n`);
    else if (action === "print" && object.type === "tree") {
      const quote = yield* quotingOf(repository);
      const entries = yield* readVisibleTree(repository, word, id);
      yield* process.stdout.write(asLines(entries.map(([name, entry]) => `${formatEntry(entry)}\t${quote(name)}`)));
    } else yield* process.stdout.write(yield* visibleContent(repository, word, id, object));
    return 0;
  },
});

function* visibleContent(repository: Repository, word: string, id: string, object: GitObject): Task<Uint8Array> {
  const visibility = visibilityOf(repository);
  if (object.type === "blob") yield* requireVisibleBlob(repository, word, id);
  if (object.type === "tree" && visibility.scope !== "")
    throw fatal(`a tree's bytes may name files ${visibility.describeOutside()}; use -p`);
  return object.content;
}

function* answerEach(repository: Repository, header: string, showsContent: boolean): Task<number> {
  const { objects, process } = repository;
  const reader = new LineReader(process, process.stdin);
  for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
    for (const line of lines) {
      const [, word = line, rest = ""] = (header.includes("%(rest)") && /^(\S*)\s*(.*)/s.exec(line)) || [];
      const id = yield* resolveRevision(repository, word);
      const object = id === undefined ? undefined : yield* objects.find(id);
      if (!id || !object) {
        yield* process.stdout.write(`${word} missing\n`);
        continue;
      }
      const content = showsContent ? yield* visibleContent(repository, word, id, object) : undefined;
      const fields = { objectname: id, objecttype: object.type, objectsize: object.content.length, rest };
      const filled = header.replace(/%\(([^()]*)\)/g, (_, key: keyof typeof fields) => {
        if (!Object.hasOwn(fields, key)) throw fatal(`the field %(${key}) is not supported`);
        return String(fields[key]);
      });
      for (const data of [`${filled}\n`, ...(content ? [content, "\n"] : [])]) yield* process.stdout.write(data);
    }
  }
  return 0;
}
