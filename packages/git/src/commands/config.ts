import { flag, lastOf, UsageFailure } from "@x/utility";
import { fatal, GitFailure } from "../failure.ts";
import { Config } from "../repository/config.ts";
import { normalizeKey } from "../repository/config-format.ts";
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
    }),
    action: lastOf({
      get: flag("--get", "print the last value"),
      getAll: flag("--get-all", "print every value"),
      unset: flag("--unset", "remove the setting"),
      list: flag("-l, --list", "print every setting"),
    }),
  },
  *run(invocation, { scope, action }, { all }) {
    const { process } = invocation;
    const location = yield* locateRepository(invocation);
    const local = location && `${location.commonDirectory}/config`;
    const settings = new Config(invocation, local);
    const [key = "", value] = all;
    const counts = action === "list" ? [0] : action ? [1] : [1, 2];
    if (!counts.includes(all.length)) throw new UsageFailure("wrong number of arguments");
    const writes = value !== undefined || action === "unset";
    const file = scope === "global" ? settings.userFile : scope || writes ? local : undefined;
    if (!file && (scope || writes))
      throw fatal(scope ? "--local can only be used inside a git repository" : "not in a git directory");
    const known = yield* settings.list(file);
    if (action === "list") {
      yield* process.stdout.write(asLines(known.map((setting) => setting.join("="))));
      return 0;
    }
    const wanted = normalizeKey(key);
    const values = known.filter(([name]) => name === wanted).map(([, found]) => found);
    if (!writes) {
      yield* process.stdout.write(asLines(action === "getAll" ? values : values.slice(-1)));
      return values.length > 0 ? 0 : 1;
    }
    if (action === "unset" && values.length === 0) return 5;
    try {
      yield* settings.set(file!, key, value);
    } catch (error) {
      if (!(error instanceof GitFailure) || error.status !== 128) throw error;
      throw new GitFailure(`${error.message}\nhint: 'git -c ${key}=VALUE COMMAND' sets it for one command.`, 255);
    }
    return 0;
  },
});
