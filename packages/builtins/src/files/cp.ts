import {
  ancestorsOf,
  attempt,
  joinPath,
  type Process,
  type Stat,
  SystemError,
  stripTrailingSlashes,
  type Task,
} from "@x/kernel";
import {
  choice,
  defineUtility,
  Failure,
  flag,
  type GivenOption,
  lastOf,
  matchChoice,
  type OptionValues,
  quoteName,
  text,
  UsageFailure,
  unsupported,
} from "@x/utility";
import { backupName, backupOptions, chooseBackups } from "./backups.ts";
import { Copier, type CopyRules } from "./copier.ts";
import { Reporter } from "./reporter.ts";
import { destinationOf, findTargets, targetOptions, targetUsage } from "./targets.ts";

const options = {
  archive: flag("-a, --archive", "same as -dR --preserve=all"),
  attributesOnly: flag("--attributes-only", "copy no data"),
  ...backupOptions,
  copyContents: flag("--copy-contents", "read pipes and devices even when recursive"),
  links: flag("-d", "same as --no-dereference --preserve=links"),
  force: flag("-f, --force", "remove a destination that cannot be opened, and try again"),
  clobber: lastOf({
    ask: flag("-i, --interactive", "ask before overwriting"),
    never: flag("-n, --no-clobber", "do not overwrite"),
  }),
  followNamed: flag("-H", "follow symbolic links that are named as sources"),
  dereference: flag("-L, --dereference", "follow all symbolic links in sources"),
  noDereference: flag("-P, --no-dereference", "follow no symbolic links in sources"),
  link: flag("-l, --link", "make hard links instead of copies"),
  preserve: text("-p, --preserve[=ATTR_LIST]", "keep mode and timestamps, or these of: mode, timestamps, links, all"),
  noPreserve: text("--no-preserve=ATTR_LIST", "do not keep these attributes"),
  parents: flag("--parents", "use each source's whole path under DIRECTORY"),
  recursive: flag("-R, -r, --recursive", "copy directories and what they hold"),
  reflink: choice("--reflink[=WHEN]", "auto or never: no file is cloned", ["auto", "always", "never"], {
    implied: "always",
  }),
  removeDestination: flag("--remove-destination", "remove each existing destination first"),
  sparse: choice("--sparse=WHEN", "accepted: holes read as zeros either way", ["never", "auto", "always"]),
  stripSlashes: flag("--strip-trailing-slashes", "remove trailing slashes from each source"),
  symbolic: flag("-s, --symbolic-link", "make symbolic links instead of copies"),
  ...targetOptions,
  update: flag("-u, --update", "copy only what is newer than its destination, or has none"),
  verbose: flag("-v, --verbose", "say what is done"),
  oneFileSystem: flag("-x, --one-file-system", "stay on each source's filesystem"),
  context: unsupported("-Z, --context[=CTX]", "there are no security contexts"),
};

type Given = readonly GivenOption<keyof typeof options>[];

export const cp = defineUtility({
  name: "cp",
  summary: "copy files and directories",
  usage: targetUsage,
  options,
  *run(process, values, operands, given) {
    const rules = chooseRules(process, values, given);
    const reporter = new Reporter(process, values.verbose);
    const copier = new Copier(reporter, rules);
    const targets = yield* findTargets(process, operands, values);
    if (values.parents && !targets.isDirectory) {
      throw new UsageFailure("with --parents, the destination must be a directory");
    }
    yield* process.files.expect(targets.sources);
    for (const operand of targets.sources) {
      const source = values.stripSlashes && targets.isDirectory ? stripTrailingSlashes(operand) : operand;
      const destination = destinationOf(source, targets);
      if (values.parents) yield* copyWithParents(reporter, copier, source, targets.target);
      else if (rules.force && rules.backups && source === destination) {
        // `cp -fb file file` is GNU's way to make a backup of a file.
        const backup = yield* backupName(process, source, rules.backups);
        yield* new Copier(reporter, { ...rules, backups: undefined }).copy(source, backup);
      } else yield* copier.copy(source, destination);
    }
    return reporter.status;
  },
});

const followModes = {
  archive: "never",
  links: "never",
  noDereference: "never",
  dereference: "always",
  followNamed: "root",
} as const;

function chooseRules(process: Process, values: OptionValues<typeof options>, given: Given): CopyRules {
  if (values.link && values.symbolic) throw new UsageFailure("cannot make both hard and symbolic links");
  if (values.reflink === "always") throw new Failure("failed to clone: Operation not supported; use --reflink=auto");
  const recursive = values.recursive || values.archive;
  const chosen = given.findLast(({ key }) => key in followModes)?.key as keyof typeof followModes | undefined;
  const kept = chooseAttributes(given);
  return {
    recursive,
    follow: chosen ? followModes[chosen] : recursive && !values.link ? "never" : "always",
    clobber: values.clobber,
    update: values.update,
    backups: chooseBackups(process, values),
    unlinks: values.removeDestination,
    force: values.force,
    symbolic: values.symbolic,
    hardLink: values.link,
    readsSpecialFiles: !recursive || values.copyContents,
    withoutData: values.attributesOnly,
    oneFileSystem: values.oneFileSystem,
    keepMode: kept.get("mode"),
    keepTimes: kept.get("timestamps"),
    keepLinks: kept.get("links"),
  };
}

const attributes = ["mode", "timestamps", "ownership", "links", "context", "xattr", "all"] as const;

/** The last word on each attribute. There is one user and there are no extended attributes, so those need no work. */
function chooseAttributes(given: Given): Map<string, boolean> {
  const kept = new Map<string, boolean>();
  for (const { key, name, argument = "mode,timestamps" } of given) {
    const words = { archive: "all", links: "links", preserve: argument, noPreserve: argument }[key as string];
    for (const word of words?.split(",") ?? []) {
      const attribute = matchChoice(word, attributes, name);
      for (const one of attribute === "all" ? attributes : [attribute]) kept.set(one, key !== "noPreserve");
    }
  }
  return kept;
}

function* copyWithParents(reporter: Reporter, copier: Copier, source: string, target: string): Task<unknown> {
  const { files } = reporter.process;
  const under = (path: string): string => joinPath(target, path.replace(/^\/+/, ""));
  const made: [Stat, string][] = [];
  for (const ancestor of ancestorsOf(source)) {
    const copy = under(ancestor);
    const stat = yield* attempt(files.stat(ancestor));
    const existing = yield* files.probe(copy);
    if (existing?.type === "directory") continue;
    if (existing) return yield* reporter.fail(`${quoteName(copy)} exists but is not a directory`);
    if (stat instanceof SystemError || stat.type !== "directory") {
      const cause = stat instanceof SystemError ? stat : new SystemError("ENOTDIR");
      return yield* reporter.fail(`failed to get attributes of ${quoteName(ancestor)}`, cause);
    }
    const making = files.makeDirectory(copy, copier.newMode(stat) | 0o700);
    if (!(yield* reporter.try(making, `cannot make directory ${quoteName(copy)}`))) return;
    yield* reporter.tell(`${ancestor} -> ${copy}`);
    made.unshift([stat, copy]);
  }
  yield* copier.copy(source, under(stripTrailingSlashes(source)));
  for (const [stat, copy] of made) yield* copier.finishDirectory(stat, copy);
}
