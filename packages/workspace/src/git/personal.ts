import { readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isMet, parseConfig, withSetting } from "@x/git/config";
import { ifPossible } from "@x/host-node/internal";
import { Budget } from "@x/kernel";
import type { HostRepository } from "../layout/repository.ts";

type Setting = readonly [key: string, value: string];

/** Who the person is, and how they like commits made. Any other key may hold a token or name a program. */
const shareable =
  /^((user|author|committer)\.(name|email)|init\.defaultbranch|core\.(autocrlf|eol)|pull\.(rebase|ff)|push\.(default|autosetupremote)|merge\.conflictstyle)$/;
const isShareable = ([key]: Setting): boolean => shareable.test(key);
const deepestInclude = 10;

/** Whose configuration is read. */
interface Person {
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

const thisUser = (): Person => ({ home: homedir(), env: process.env });
const readText = (file: string): string => ifPossible(() => readFileSync(file, "utf8")) ?? "";
export const expandHome = (path: string, home = homedir()): string => path.replace(/^~(?=\/|$)/, () => home);
const configHomeOf = ({ home, env }: Person): string => env.XDG_CONFIG_HOME || join(home, ".config");

/** The files of git's configuration that lie outside any repository, weakest first. */
export function personalConfigs(person = thisUser()): string[] {
  const { GIT_CONFIG_SYSTEM = "/etc/gitconfig", GIT_CONFIG_GLOBAL = join(person.home, ".gitconfig") } = person.env;
  return [GIT_CONFIG_SYSTEM, join(configHomeOf(person), "git/config"), GIT_CONFIG_GLOBAL];
}

/** Gives the person's own settings that an agent's git may have. They are read when they are first wanted. */
export function personalSettings(repository: HostRepository | undefined): () => readonly Setting[] {
  let known: Setting[] | undefined;
  return () => (known ??= allSettings(repository, thisUser()).filter(isShareable));
}

/** For a real git: the text of those settings, and of the patterns that the person has git ignore everywhere. */
export function personalFiles(
  repository: HostRepository | undefined,
  person = thisUser(),
): { readonly config: string; readonly ignores: string } {
  const settings = new Map(allSettings(repository, person));
  const ignoreFile = settings.get("core.excludesfile") ?? join(configHomeOf(person), "git/ignore");
  return {
    config: [...settings].filter(isShareable).reduce((text, setting) => withSetting(text, "gitconfig", ...setting), ""),
    ignores: readText(expandHome(ignoreFile, person.home)),
  };
}

function allSettings(repository: HostRepository | undefined, person: Person): Setting[] {
  const { home } = person;
  const load = (file: string, depth: number): Setting[] =>
    settingsOf(file).flatMap(([key, value]) => {
      const [isInclude, condition] = /^include(?:if\.(.+))?\.path$/.exec(key) ?? [];
      if (!isInclude) return [[key, value]];
      const applies = condition === undefined || (repository !== undefined && holds(condition, file, repository, home));
      return applies && depth < deepestInclude ? load(resolve(dirname(file), expandHome(value, home)), depth + 1) : [];
    });
  return personalConfigs(person).flatMap((file) => load(file, 0));
}

function settingsOf(file: string): Setting[] {
  const items = ifPossible(() => parseConfig(readText(file), file)) ?? [];
  return items.flatMap(({ key, value }) => (key === undefined ? [] : [[key, value] as const]));
}

/** The condition of an `includeIf`, by which people keep one address for work and another for the rest. */
function holds(
  condition: string,
  file: string,
  { gitDirectory, commonDirectory }: HostRepository,
  home: string,
): boolean {
  const real = (path: string): string => ifPossible(() => realpathSync(path)) ?? path;
  const circumstances = {
    gitDirectories: [gitDirectory],
    head: readText(join(gitDirectory, "HEAD")),
    settings: settingsOf(join(commonDirectory, "config")).map(([key, value]) => ({ key, value })),
    home: real(home),
    directory: real(dirname(file)),
  };
  return isMet(condition, circumstances, new Budget());
}
