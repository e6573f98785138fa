import { commitOptions, makeCommit } from "../operations/committing.ts";
import { defineSubcommand } from "../subcommand.ts";

export const commit = defineSubcommand({
  name: "commit",
  summary: "record what is staged",
  usage: "[OPTION]... [[--] PATH...]",
  options: commitOptions,
  run: (repository, settings, { all }) => makeCommit(repository, settings, all),
});
