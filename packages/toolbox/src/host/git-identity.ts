import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Grant, pathOf, type User } from "./grants.ts";

/**
 * A global configuration with the user's name, address and ignored files, kept in `directory`. The rest of the real
 * one is left out, since it may hold tokens.
 */
export function gitIdentityOf(user: User, directory: string): Grant {
  const sources = [".config/git/config", ".gitconfig"].map((file) => pathOf(user, file)).filter(existsSync);
  const identity = sources.flatMap((source) => identityIn(readFileSync(source, "utf8")));
  const ignored = pathOf(user, ".config/git/ignore");
  const file = join(directory, "gitconfig");
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, ["[core]", `excludesFile = ${JSON.stringify(ignored)}`, "[user]", ...identity, ""].join("\n"));
  renameSync(draft, file);
  return { binds: [{ host: file }, { host: ignored }], env: { GIT_CONFIG_GLOBAL: file } };
}

/** The settings as they are written, so that git itself reads their quotes and comments. */
function identityIn(config: string): string[] {
  const settings: string[] = [];
  let section = "";
  for (const line of config.replace(/\\\r?\n/g, "").split(/\r?\n/)) {
    const [, header = section, setting = ""] = /^\s*(?:\[([^\]]*)\]\s*)?(.*)/.exec(line)!;
    section = header;
    if (section.toLowerCase() === "user" && /^(name|email)\s*=/i.test(setting)) settings.push(setting);
  }
  return settings;
}
