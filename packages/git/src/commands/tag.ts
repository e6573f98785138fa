import { encode, type Task } from "@x/kernel";
import { flag, integer, type OptionValues, UsageFailure } from "@x/utility";
import { colorOptions } from "../diff/options.ts";
import { fatal } from "../failure.ts";
import { formatSignature, signatureOf } from "../history/commits.ts";
import { readWording, tidyMessage, withoutSignature, wordingOptions } from "../history/messages.ts";
import { chooseReferences, formatReference, hasFilter, referenceOptions } from "../history/references.ts";
import { resolveRevision } from "../history/revisions.ts";
import { isValidRef, shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand, type Operands } from "../subcommand.ts";
import { asLines } from "../text.ts";

const options = {
  list: flag("-l, --list", "list the tags that match the patterns"),
  lines: integer("-n[N]", "list N lines of each message too", { implied: "1" }),
  ...referenceOptions,
  annotate: flag("-a, --annotate", "make a tag that has a message"),
  ...wordingOptions,
  force: flag("-f, --force", "replace a tag that exists"),
  noSign: flag("--no-sign", "leave it unsigned, whatever tag.gpgSign says"),
  remove: flag("-d, --delete", "delete tags"),
  ...colorOptions,
};

type Settings = OptionValues<typeof options>;

export const tag = defineSubcommand({
  name: "tag",
  summary: "list, make or delete tags",
  usage: ["[OPTION]... [--list PATTERN...]", "[-f] [-a] [-m TEXT] NAME [OBJECT]", "-d NAME..."],
  options,
  *run(repository, settings, operands) {
    const { all } = operands;
    if (settings.remove) return yield* deleteTags(repository, all);
    const isAnnotated = settings.annotate || settings.messages.length > 0 || settings.file !== undefined;
    const lists = all.length === 0 || settings.list || settings.lines !== undefined || hasFilter(settings);
    if (lists && (isAnnotated || settings.force)) throw new UsageFailure("name the tag to make");
    if (all.length > 2 && !lists) throw fatal("too many arguments");
    yield* lists ? listTags(repository, settings, operands) : makeTag(repository, settings, isAnnotated, all);
    return 0;
  },
});

function* listTags(repository: Repository, settings: Settings, operands: Operands): Task<void> {
  const { refs, config, process } = repository;
  const { lines, format } = settings;
  const usualOrder = yield* config.get("tag.sort");
  const sort = usualOrder === undefined ? settings.sort : [usualOrder, ...settings.sort];
  const names = yield* refs.list("refs/tags/");
  for (const reference of yield* chooseReferences(repository, names, { ...settings, sort }, operands)) {
    const name = shortenRef(reference.ref);
    const message = withoutSignature((reference.tag ?? reference.commit)?.message ?? "");
    const shown = message.replace(/\n$/, "").split("\n", lines).join("\n    ");
    const usual = lines ? `${name.padEnd(15)} ${shown}` : name;
    yield* process.stdout.write(
      `${format === undefined ? usual : yield* formatReference(repository, reference, format)}\n`,
    );
  }
}

function* makeTag(
  repository: Repository,
  settings: Settings,
  isAnnotated: boolean,
  [name = "", word = "HEAD"]: readonly string[],
): Task<void> {
  const { refs, objects, config, process } = repository;
  const ref = `refs/tags/${name}`;
  let id = yield* resolveRevision(repository, word);
  const object = id === undefined ? undefined : yield* objects.find(id);
  if (!id || !object) throw fatal(`Failed to resolve '${word}' as a valid ref.`);
  if (!isValidRef(name)) throw fatal(`'${name}' is not a valid tag name.`);
  const old = yield* refs.resolve(ref);
  if (old && !settings.force) throw fatal(`tag '${name}' already exists`);
  yield* refs.requireRoomFor(ref);
  if (!settings.noSign && (yield* config.isOn("tag.gpgSign")))
    throw fatal("tag.gpgSign is set, and signing is not supported; add --no-sign");
  if (isAnnotated) {
    const written = yield* readWording(repository, settings);
    if (written === undefined) throw fatal("no tag message? This git runs no editor, so give one with -m or -F");
    const tagger = formatSignature(yield* signatureOf(repository, "COMMITTER"));
    const headers = asLines([`object ${id}`, `type ${object.type}`, `tag ${name}`, `tagger ${tagger}`]);
    id = yield* objects.write("tag", encode(`${headers}\n${tidyMessage(written, true)}`));
  }
  yield* refs.write(ref, id);
  if (old && old !== id) yield* process.stdout.write(`Updated tag '${name}' (was ${yield* objects.short(old)})\n`);
}

function* deleteTags({ refs, objects, process }: Repository, names: readonly string[]): Task<number> {
  let status = 0;
  for (const name of names) {
    const id = yield* refs.resolve(`refs/tags/${name}`);
    if (id) {
      yield* refs.remove(`refs/tags/${name}`);
      yield* process.stdout.write(`Deleted tag '${name}' (was ${yield* objects.short(id)})\n`);
    } else {
      yield* process.stderr.write(`error: tag '${name}' not found.\n`);
      status = 1;
    }
  }
  return status;
}
