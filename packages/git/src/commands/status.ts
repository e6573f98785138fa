import { choice, flag } from "@x/utility";
import { formatDetailed } from "../status/detailed.ts";
import { formatLong } from "../status/long.ts";
import { formatShort } from "../status/short.ts";
import { surveyStatus } from "../status/survey.ts";
import { defineSubcommand } from "../subcommand.ts";
import { Pathspec } from "../worktree/paths.ts";
import { openWorktree } from "../worktree/worktree.ts";

export const status = defineSubcommand({
  name: "status",
  summary: "show what is staged, changed and untracked",
  usage: "[OPTION]... [PATH]...",
  options: {
    short: flag("-s, --short", "show one line for each file", { group: "form" }),
    porcelain: choice(
      "--porcelain[=VERSION]",
      "v1 is --short with paths from the top; v2 adds modes and ids",
      { v1: "v1", 1: "v1", v2: "v2", 2: "v2" },
      { implied: "v1", group: "form" },
    ),
    long: flag("--long", "the default", { group: "form" }),
    branch: flag("-b, --branch", "show the branch in the short form"),
    nul: flag("-z", "as --porcelain, and end entries with NUL"),
    untracked: choice("-u[MODE], --untracked-files[=MODE]", "no, normal or all", ["no", "normal", "all"], {
      implied: "all",
    }),
    ignored: flag("--ignored", "show ignored files too"),
    noRenames: flag("--no-renames", "show a rename as a deletion and an addition"),
  },
  *run(repository, options, { all }) {
    const { process, prefix } = repository;
    const found = yield* surveyStatus(yield* openWorktree(repository), {
      ...options,
      pathspec: new Pathspec(repository, all),
    });
    if (options.porcelain === "v2") yield* process.stdout.write(formatDetailed(found, prefix, options));
    else if (options.short || options.porcelain || options.nul)
      yield* process.stdout.write(formatShort(found, options.short ? prefix : "", options));
    else yield* process.stdout.write(formatLong(found, prefix));
    return 0;
  },
});
