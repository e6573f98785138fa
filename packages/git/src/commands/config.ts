import { compileRegex } from "@x/pattern";
import { flag, lastOf, text, UsageFailure } from "@x/utility";
import { fatal, GitFailure } from "../failure.ts";
import { Config, parseBoolean } from "../repository/config.ts";
import { normalizeKey, withAddition, withSetting, withValuesMapped } from "../repository/config-format.ts";
import { locateRepository } from "../repository/location.ts";
import { defineStandalone } from "../subcommand.ts";
import { asLines } from "../text.ts";

export const config = defineStandalone({
  name: "config",
  summary: "read and change settings",
  usage: "[OPTION]... [NAME [VALUE]]",
  options: {
    scope: lastOf({
      global: flag("--global", "use the user's file"),
      local: flag("--local", "use the repository's file"),
      worktree: flag("--worktree", "use this work tree's file, if extensions.worktreeConfig gives it one"),
    }),
    action: lastOf({
      get: flag("--get", "print the last value"),
      getAll: flag("--get-all", "print every value"),
      search: flag("--get-regexp", "print the settings whose names match"),
      add: flag("--add", "add a value, and keep the others"),
      unset: flag("--unset", "remove the setting"),
      unsetAll: flag("--unset-all", "remove every value"),
      list: flag("-l, --list", "print every setting"),
    }),
    asBoolean: flag("--bool", "print true or false"),
    fallback: text("--default=VALUE", "print this if there is no such setting"),
  },
  *run(invocation, { scope, action, asBoolean, fallback }, { all }) {
    const { process } = invocation;
    const settings = new Config(invocation, yield* locateRepository(invocation));
    const [key = "", written] = all;
    const value = asBoolean && written !== undefined ? String(parseBoolean(key, written)) : written;
    const counts = action === "list" ? [0] : action === "add" ? [2] : action ? [1] : [1, 2];
    if (!counts.includes(all.length)) throw new UsageFailure("wrong number of arguments");
    const writes = value !== undefined || action === "unset" || action === "unsetAll";
    const local = (yield* settings.repositoryFiles()).at(scope === "worktree" ? -1 : 0);
    const file = scope === "global" ? settings.userFile : scope || writes ? local : undefined;
    if (!file && (scope || writes))
      throw fatal(scope ? `--${scope} can only be used inside a git repository` : "not in a git directory");
    const known = yield* settings.list(file);
    if (action === "list" || action === "search") {
      const pattern = compileRegex(
        key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase()),
        { dialect: "extended" },
      );
      const found = known.filter(([name]) => pattern.test(name, process.budget));
      const between = action === "list" ? "=" : " ";
      yield* process.stdout.write(asLines(found.map(([name, set, isBare]) => (isBare ? name : name + between + set))));
      return found.length > 0 || action === "list" ? 0 : 1;
    }
    const wanted = normalizeKey(key);
    const values = known.filter(([name]) => name === wanted);
    if (!writes) {
      if (values.length === 0 && fallback !== undefined) values.push([wanted, fallback]);
      const shown = values
        .slice(action === "getAll" ? 0 : -1)
        .map(([, found, isBare]) => (asBoolean ? String(parseBoolean(wanted, found)) : isBare ? "" : found));
      yield* process.stdout.write(asLines(shown));
      return values.length > 0 ? 0 : 1;
    }
    if (value === undefined && values.length === 0) return 5;
    try {
      yield* settings.edit(file!, (old) => {
        if (action === "unsetAll")
          return withValuesMapped(old, file!, (name, kept) => (name === wanted ? undefined : kept));
        return action === "add" ? withAddition(old, file!, key, value!) : withSetting(old, file!, key, value);
      });
    } catch (error) {
      if (!(error instanceof GitFailure) || error.status !== 128) throw error;
      throw new GitFailure(`${error.message}\nhint: 'git -c ${key}=VALUE COMMAND' sets it for one command.`, 255);
    }
    return 0;
  },
});
