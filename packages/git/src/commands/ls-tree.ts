import { call, type Task, turn } from "@x/kernel";
import { flag, integer, lastOf, UsageFailure } from "@x/utility";
import { quotingOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import { pathOf, peel, resolveRevision } from "../history/revisions.ts";
import { type Entry, formatEntry, modes, readTree } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { fromTop, relativeTo } from "../worktree/paths.ts";

export const lsTree = defineSubcommand({
  name: "ls-tree",
  summary: "list the entries of a tree",
  usage: "[OPTION]... TREE [PATH]...",
  options: {
    recursive: flag("-r", "go into directories"),
    onlyTrees: flag("-d", "show only directories"),
    showsTrees: flag("-t", "show the directories that are gone into, too"),
    form: lastOf({
      long: flag("-l, --long", "show sizes too"),
      names: flag("--name-only, --name-status", "show only the names"),
      ids: flag("--object-only", "show only the ids"),
    }),
    abbreviation: integer("--abbrev[=N]", "use N digits for an id", { implied: "0", max: 40 }),
    fullName: flag("--full-name", "show paths from the top"),
    fullTree: flag("--full-tree", "list as if at the top"),
    nul: flag("-z", "end entries with NUL and do not quote names"),
  },
  *run(repository, options, { all: [word, ...words] }) {
    const { objects, process } = repository;
    const { recursive, onlyTrees, form, abbreviation } = options;
    if (word === undefined) throw new UsageFailure("name a tree, such as HEAD");
    const id = yield* resolveRevision(repository, word);
    if (!id) throw fatal(`Not a valid object name ${word}`);
    const tree = yield* peel(repository, id, "tree");
    if (!tree) throw fatal("not a tree object");
    const visibility = visibilityOf(repository);
    const home = visibility.scope === "" ? "" : yield* pathOf(repository, word, tree);
    const prefix = options.fullTree ? "" : repository.prefix;
    // A final slash asks for what is in a directory.
    const wanted = (words.length > 0 ? words : ["."]).map((written) => {
      const path = options.fullTree ? written.replace(/^\.(\/|$)|\/$/g, "") : fromTop(repository, written);
      return path !== "" && /(^|\/)\.{0,2}$/.test(written) ? `${path}/` : path;
    });
    const quote = options.nul ? String : yield* quotingOf(repository);

    function* print(path: string, entry: Entry): Task<void> {
      const name = quote(relativeTo(options.fullName ? "" : prefix, `${path}/`).replace(/(?<!^\.|(^|\/)\.\.)\/$/, ""));
      const shown =
        abbreviation === undefined
          ? entry.id
          : yield* objects.short(entry.id, abbreviation ? Math.max(4, abbreviation) : undefined);
      const hasSize = form === "long" && entry.mode !== modes.tree && entry.mode !== modes.submodule;
      const size = hasSize ? String((yield* objects.read(entry.id)).length) : "-";
      const row = `${formatEntry({ ...entry, id: shown })}${form === "long" ? ` ${size.padStart(7)}` : ""}\t${name}`;
      yield* process.stdout.write(
        (form === "names" ? name : form === "ids" ? shown : row) + (options.nul ? "\0" : "\n"),
      );
    }

    function* list(directory: string, treeId: string): Task<void> {
      for (const [name, entry] of yield* readTree(objects, treeId)) {
        if (process.budget.tick(2)) yield turn;
        const path = directory + name;
        const isTree = entry.mode === modes.tree;
        const leadsOn = isTree && wanted.some((other) => other.startsWith(`${path}/`));
        const isWanted = wanted.some((other) => other === "" || `${path}/`.startsWith(other.replace(/\/?$/, "/")));
        if (!(leadsOn || isWanted) || !visibility.reaches(home === "" ? path : `${home}/${path}`)) continue;
        const enters = isTree && (recursive || leadsOn);
        const isShown = enters
          ? options.showsTrees || (onlyTrees && recursive)
          : isTree || entry.mode === modes.submodule || !onlyTrees;
        if (isShown) yield* print(path, entry);
        if (enters) yield* call(list(`${path}/`, entry.id));
      }
    }
    yield* list("", tree);
    return 0;
  },
});
