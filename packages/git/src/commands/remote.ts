import { compareText, type Task } from "@x/kernel";
import { flag, list, UsageFailure } from "@x/utility";
import { fatal, refusal } from "../failure.ts";
import { logMove } from "../history/commits.ts";
import { withAddition, withSectionRenamed, withSetting, withValuesMapped } from "../repository/config-format.ts";
import { isValidRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { defineFamily, defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";

interface Remote {
  readonly fetch: readonly string[];
  readonly push: readonly string[];
}

function* readRemotes({ config }: Repository): Task<Map<string, Remote>> {
  const settings = yield* config.list();
  const valuesOf = (wanted: string): string[] => settings.filter(([key]) => key === wanted).map(([, value]) => value);
  // The longest `insteadOf` that begins an address is replaced.
  const rewrite = (url: string): string => {
    const rules = settings.filter(([key, start]) => /^url\..+\.insteadof$/.test(key) && url.startsWith(start));
    const [key, start] = rules.sort((one, other) => other[1].length - one[1].length)[0] ?? [];
    return key ? key.slice("url.".length, key.lastIndexOf(".")) + url.slice(start!.length) : url;
  };
  const names = settings.flatMap(([key]) => /^remote\.(.+)\.[^.]+$/.exec(key)?.[1] ?? []).sort(compareText);
  return new Map(
    names.map((name) => {
      const [fetch = [], push = []] = ["url", "pushurl"].map((key) => valuesOf(`remote.${name}.${key}`).map(rewrite));
      return [name, { fetch, push: push.length > 0 ? push : fetch }];
    }),
  );
}

function* requireRemote(repository: Repository, name: string): Task<Remote> {
  const found = (yield* readRemotes(repository)).get(name);
  if (!found) throw refusal(`No such remote '${name}'`, 2);
  return found;
}

function* requireFreeName(repository: Repository, name: string): Task<void> {
  if ((yield* readRemotes(repository)).has(name)) throw refusal(`remote ${name} already exists.`, 3);
  if (!isValidRef(`refs/remotes/${name}/HEAD`)) throw fatal(`'${name}' is not a valid remote name`);
}

function exactly(count: number, words: readonly string[]): [string, string] {
  if (words.length !== count) throw new UsageFailure("wrong number of arguments");
  return words as [string, string];
}

function editConfig({ config, commonDirectory }: Repository, change: (text: string) => string): Task<void> {
  return config.edit(`${commonDirectory}/config`, change);
}

const namesRemote = /^(branch\..+\.(push)?remote|remote\.pushdefault)$/;

const show = defineSubcommand({
  name: "remote",
  summary: "list the remotes",
  usage: "[-v]",
  notes: "The actions are add, remove, rename, get-url, set-url and set-head. None of them uses the network.",
  options: { verbose: flag("-v, --verbose", "show their addresses") },
  *run(repository, { verbose }, { all }) {
    if (all.length > 0) throw fatal(`'git remote ${all.join(" ")}' is not supported; use git remote -v`);
    for (const [name, { fetch, push }] of yield* readRemotes(repository)) {
      const uses = [fetch[0] === undefined ? "" : `${fetch[0]} (fetch)`, ...push.map((url) => `${url} (push)`)];
      yield* repository.process.stdout.write(asLines(verbose ? uses.map((use) => `${name}\t${use}`) : [name]));
    }
    return 0;
  },
});

const add = defineSubcommand({
  name: "remote add",
  summary: "add a remote",
  usage: "[-t BRANCH]... NAME URL",
  options: { branches: list("-t, --track=BRANCH", "track only this branch") },
  *run(repository, { branches }, { all }) {
    const [name, url] = exactly(2, all);
    yield* requireFreeName(repository, name);
    yield* editConfig(repository, (text) =>
      (branches.length > 0 ? branches : ["*"]).reduce(
        (edited, branch) =>
          withAddition(
            edited,
            "config",
            `remote.${name}.fetch`,
            `+refs/heads/${branch}:refs/remotes/${name}/${branch}`,
          ),
        withAddition(text, "config", `remote.${name}.url`, url),
      ),
    );
    return 0;
  },
});

const remove = (action: string) =>
  defineSubcommand({
    name: `remote ${action}`,
    summary: "remove a remote and its branches",
    usage: "NAME",
    options: {},
    *run(repository, _, { all }) {
      const { refs, config } = repository;
      const [name] = exactly(1, all);
      yield* requireRemote(repository, name);
      const users = (yield* config.list()).filter(([key, value]) => namesRemote.test(key) && value === name);
      const keys = new Set(users.flatMap(([key]) => [key, key.replace(/\.remote$/, ".merge")]));
      yield* editConfig(repository, (text) =>
        withValuesMapped(withSectionRenamed(text, "config", `remote.${name}`, undefined), "config", (key, value) =>
          keys.has(key) ? undefined : value,
        ),
      );
      for (const ref of yield* refs.list(`refs/remotes/${name}/`)) yield* refs.remove(ref);
      return 0;
    },
  });

const rename = defineSubcommand({
  name: "remote rename",
  summary: "rename a remote and its branches",
  usage: "OLD NEW",
  options: {},
  *run(repository, _, { all }) {
    const { refs } = repository;
    const [from, to] = exactly(2, all);
    yield* requireRemote(repository, from);
    yield* requireFreeName(repository, to);
    const moved = (name: string): string => name.replace(`refs/remotes/${from}/`, () => `refs/remotes/${to}/`);
    yield* editConfig(repository, (text) =>
      withValuesMapped(withSectionRenamed(text, "config", `remote.${from}`, `remote.${to}`), "config", (key, value) =>
        key === `remote.${to}.fetch` ? moved(value) : namesRemote.test(key) && value === from ? to : value,
      ),
    );
    const names = yield* refs.list(`refs/remotes/${from}/`);
    for (const ref of names) {
      const { name, id } = yield* refs.follow(ref);
      yield* refs.write(moved(ref), name === ref && id ? id : `ref: ${moved(name)}`);
      if (name !== ref || !id) continue;
      yield* refs.writeLog(moved(ref), yield* refs.readLog(ref));
      yield* logMove(repository, moved(ref), id, id, `remote: renamed ${ref} to ${moved(ref)}`);
    }
    for (const ref of names) yield* refs.remove(ref);
    return 0;
  },
});

const push = flag("--push", "the address for pushing");

const getUrl = defineSubcommand({
  name: "remote get-url",
  summary: "print a remote's address",
  usage: "[OPTION]... NAME",
  options: { push, every: flag("--all", "print every address") },
  *run(repository, options, { all }) {
    const found = yield* requireRemote(repository, exactly(1, all)[0]);
    const urls = options.push ? found.push : found.fetch;
    yield* repository.process.stdout.write(asLines(options.every ? urls : urls.slice(0, 1)));
    return 0;
  },
});

const setUrl = defineSubcommand({
  name: "remote set-url",
  summary: "change a remote's address",
  usage: "[OPTION]... NAME URL",
  options: { push, adds: flag("--add", "keep the addresses that it has") },
  *run(repository, options, { all }) {
    const [name, url] = exactly(2, all);
    yield* requireRemote(repository, name);
    const key = `remote.${name}.${options.push ? "pushurl" : "url"}`;
    yield* editConfig(repository, (text) => (options.adds ? withAddition : withSetting)(text, "config", key, url));
    return 0;
  },
});

const setHead = defineSubcommand({
  name: "remote set-head",
  summary: "choose a remote's default branch",
  usage: ["NAME BRANCH", "NAME -d"],
  options: { removes: flag("-d, --delete", "have none") },
  *run({ refs }, { removes }, { all }) {
    const [name, branch] = exactly(removes ? 1 : 2, all);
    const [head, ref] = [`refs/remotes/${name}/HEAD`, `refs/remotes/${name}/${branch}`];
    if (!isValidRef(head)) throw fatal(`'${name}' is not a valid remote name`);
    if (!removes && !(yield* refs.resolve(ref))) throw refusal(`Not a valid ref: ${ref}`);
    yield* removes ? refs.remove(head) : refs.write(head, `ref: ${ref}`);
    return 0;
  },
});

export const remote = defineFamily({
  name: "remote",
  summary: "list, add, change or remove remotes",
  actions: [show, add, remove("remove"), remove("rm"), rename, getUrl, setUrl, setHead],
});
