import { joinPath } from "@x/kernel";
import { flag, text, UsageFailure } from "@x/utility";
import { fatal } from "../failure.ts";
import { Config } from "../repository/config.ts";
import { absolutePath, refuseRelocation } from "../repository/location.ts";
import { isValidRef } from "../repository/refs.ts";
import { defineStandalone } from "../subcommand.ts";

const directories = ["hooks", "info", "objects/info", "objects/pack", "refs/heads", "refs/tags"];
const settings =
  "[core]\n\trepositoryformatversion = 0\n\tfilemode = true\n\tbare = false\n\tlogallrefupdates = true\n";

export const init = defineStandalone({
  name: "init",
  summary: "make an empty repository",
  usage: "[OPTION]... [DIRECTORY]",
  options: {
    branch: text("-b, --initial-branch=NAME", "the first branch; init.defaultBranch or master if not given"),
    quiet: flag("-q, --quiet", "print nothing"),
  },
  *run(invocation, options, { all: [place = ".", extra] }) {
    const { process } = invocation;
    const { files } = process;
    if (extra !== undefined) throw new UsageFailure("too many arguments");
    refuseRelocation(process);
    const root = absolutePath(process.cwd, place);
    const { subtree } = invocation;
    const directory = root === subtree?.directory && !subtree.prefix ? subtree.gitDirectory : joinPath(root, ".git");
    const exists =
      (yield* files.probe(directory))?.type === "file" || (yield* files.probe(`${directory}/HEAD`)) !== undefined;
    const branch = options.branch ?? (yield* new Config(invocation).get("init.defaultBranch")) ?? "master";
    if (!isValidRef(branch)) throw fatal(`invalid initial branch name: '${branch}'`);
    if (exists && options.branch) yield* process.stderr.write(`warning: re-init: ignored --initial-branch=${branch}\n`);
    if (!exists) {
      for (const name of directories) yield* files.makeDirectories(`${directory}/${name}`);
      yield* files.writeFile(`${directory}/config`, settings);
      yield* files.writeFile(`${directory}/HEAD`, `ref: refs/heads/${branch}\n`);
    }
    if (!options.quiet)
      yield* process.stdout.write(
        `${exists ? "Reinitialized existing" : "Initialized empty"} Git repository in ${directory}/\n`,
      );
    return 0;
  },
});
