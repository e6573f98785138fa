import { doubtWord } from "../options.ts";
import type { Describer, Scene } from "../scene.ts";
import { known, mayBeOption, textOf, type Value } from "../values.ts";
import { listingOfShown } from "./git-history.ts";

/**
 * git has several parsers of options, so no word is trusted to be another's value, even after `--`. A pattern lists
 * the words that a subcommand may be given: `x` is a letter, `x*` one with a value, and longer names are long options.
 */
function words(names: string): RegExp {
  const all = names.trim().split(/\s+/);
  const letters = all.filter((name) => name.length === 1).join("");
  const valued = all.flatMap((name) => (name[1] === "*" ? name[0]! : [])).join("");
  const long = all.filter((name) => name.length > 1 && name[1] !== "*").join("|");
  return new RegExp(`^(--|-\\d+|-[${letters}]+|-[${letters}]*[${valued}].*|--(${long})(=.*)?)$`, "s");
}

const summaries = `s z w b R M* C* S* G* color no-color diff-filter find-renames no-renames ignore-all-space
  ignore-space-change ignore-blank-lines name-only name-status no-patch numstat shortstat stat summary compact-summary
  dirstat raw relative quiet exit-code no-ext-diff no-textconv abbrev`;
const patches = "p u W U* L* patch unified word-diff color-words function-context patience histogram minimal check cc";
const history = `n* i E F P g all all-match abbrev-commit after ancestry-path author before boundary branches cherry-pick
  committer count date date-order decorate first-parent follow format full-history graph grep invert-grep left-right
  max-count merges no-decorate no-merges no-walk not oneline parents pretty regexp-ignore-case remotes reverse since skip
  source tags topo-order until`;
const references = "contains no-contains merged no-merged points-at format sort color no-color";

interface Subcommand {
  readonly options: string;
  /** Whether, with these options, it prints what files hold. */
  readonly shows?: (options: readonly string[]) => boolean;
  /** Whether, with these words, it changes the repository. */
  readonly changes?: (options: readonly string[], operands: readonly (string | undefined)[]) => boolean;
}

const hasPatch = (options: readonly string[]): boolean =>
  options.some((word) => /^-\w*[puWUL]/.test(word) || (word !== "--" && words(patches).test(word) && /^--/.test(word)));
/** Only the first option is sure to be no other's value, and no path. */
const unlessSummary = (options: readonly string[]): boolean => {
  const first = options.find((word) => !/^(-w|--(cached|staged|no-color|oneline|[\w-]+=.*))$/s.test(word)) ?? "";
  return hasPatch(options) || !/^(-s|--(name-only|name-status|(num|short)?stat|no-patch|quiet))$/.test(first);
};
const always = (): boolean => true;
const unlessListing: Subcommand["changes"] = (options, operands) =>
  operands.length > 0 && !/^(--list|--(no-)?(contains|merged)|--points-at)\b/.test(options[0] ?? "");
const unlessFirstIs =
  (...names: (string | undefined)[]): Subcommand["changes"] =>
  (_, operands) =>
    operands.length === 0 ? !names.includes(undefined) : operands[0] === undefined || !names.includes(operands[0]);

const reading: Readonly<Record<string, Subcommand>> = {
  blame: { options: "e l n s t w M* C* L* date porcelain line-porcelain show-email" },
  branch: { options: `a r v all remotes verbose list show-current ${references}`, changes: unlessListing },
  "cat-file": { options: "e p s t", shows: always },
  "check-ignore": { options: "n q v quiet verbose non-matching" },
  config: {
    options: "get get-all local",
    changes: (_, operands) => operands.length > 1 || operands.some((key) => !key?.includes(".")),
  },
  "count-objects": { options: "v H verbose human-readable" },
  describe: { options: "abbrev all always exact-match long match tags" },
  diff: { options: `${summaries} ${patches} cached staged merge-base`, shows: unlessSummary },
  "diff-tree": { options: `${summaries} ${patches} r no-commit-id root`, shows: hasPatch },
  "for-each-ref": { options: `count ${references}` },
  grep: {
    options: `c h i l n o q v w E F H I L P W A* B* C* e* m* and cached color count extended-regexp files-with-matches
      fixed-strings ignore-case line-number name-only no-color not or word-regexp`,
    shows: always,
  },
  log: { options: `${summaries} ${patches} ${history}`, shows: hasPatch },
  "ls-files": {
    options:
      "c d i m o s t u z cached deleted directory error-unmatch exclude-standard full-name ignored modified others stage unmerged",
  },
  "ls-tree": { options: "d l r t z full-name full-tree long name-only" },
  "merge-base": { options: "a all fork-point is-ancestor" },
  "name-rev": { options: "name-only tags" },
  reflog: { options: history, changes: unlessFirstIs(undefined, "show", "HEAD") },
  remote: { options: "v verbose", changes: unlessFirstIs(undefined, "get-url") },
  "rev-list": { options: history },
  "rev-parse": {
    options: `q abbrev-ref absolute-git-dir git-common-dir git-dir is-bare-repository is-inside-work-tree quiet short
      show-cdup show-prefix show-toplevel symbolic-full-name verify`,
  },
  shortlog: { options: `e n s email numbered summary ${history}` },
  show: { options: `${summaries} ${patches} ${history}`, shows: unlessSummary },
  "show-ref": { options: "d q s hash head heads quiet tags verify" },
  stash: { options: `${summaries} ${patches}`, shows: hasPatch, changes: unlessFirstIs("list", "show") },
  status: { options: "b s z u* branch ignored long porcelain short show-stash untracked-files" },
  tag: {
    options: `l n* list ${references}`,
    changes: (options, operands) => options[0] !== "-l" && unlessListing(options, operands),
  },
  worktree: { options: "porcelain", changes: unlessFirstIs("list") },
};

const changing =
  /^(add|am|apply|checkout|cherry-pick|clean|clone|commit|fetch|gc|init|merge|mv|pull|push|rebase|reset|restore|revert|rm|switch|update-(index|ref))$/;

export const git: Describer = (args, scene) => {
  const [first, second] = args;
  const name = textOf(first) ?? "";
  if (name === "-C" && second && !second.isMany) git(args.slice(2), scene.within(second));
  else if (["--no-pager", "-P", "--no-optional-locks"].includes(name)) git(args.slice(1), scene);
  else if (Object.hasOwn(reading, name)) describe(name, args.slice(1), scene);
  else if (changing.test(name)) change(scene);
  else if (first && !(args.length === 1 && /^(--)?version$/.test(name))) doubtWord(first, scene);
};

function change(scene: Scene): void {
  scene.writes(known(".git"));
  scene.doubts("the repository decides which files change");
}

function describe(name: string, args: readonly Value[], scene: Scene): void {
  const { options: declared, shows, changes } = reading[name]!;
  const allowed = words(declared);
  const options = args.filter(mayBeOption);
  const operands = args.filter((word) => !mayBeOption(word));
  const texts = options.map((word) => textOf(word) ?? "");
  const stranger = options.find((_, index) => !allowed.test(texts[index]!));
  if (stranger) doubtWord(stranger, scene);
  // These formats have git run gpg.
  if (args.some((word) => !word.choices || word.choices.some((text) => /%[-+ ]?G|signature/.test(text))))
    scene.cautions("it may run a program that checks signatures");
  // An option may take the word that says what to do as its value, and any word after a key is its new value.
  const isHidden = /^(reflog|stash)$/.test(name) && operands.length > 0 && operands[0] !== args[0];
  const isSetting = name === "config" && operands.length > 0 && operands[0] !== args.at(-1);
  if (changes?.(texts, operands.map(textOf)) || isHidden || isSetting) change(scene);
  if (name === "config" && !/^(user|core|branch|remote|init)\./.test(textOf(operands[0]) ?? ""))
    scene.cautions("a setting may hold a secret");

  const listing = shows?.(texts) ? listingOfShown(name, args) : [];
  if (!listing) scene.cautions("which files of the history it shows is not known");
  scene.usesRepository(listing?.length ? listing : undefined);
  const isShown = name === "blame" || name === "show" || shows?.(texts);
  for (const operand of changes ? [] : operands.slice(name === "grep" ? 1 : 0)) {
    const paths = { ...operand, choices: operand.choices?.flatMap((text) => [text, ...text.split(":").slice(1)]) };
    if (isShown) scene.reads(paths);
    else if (name === "diff") scene.lists(paths);
  }
  if (!shows?.(texts)) return;
  const tracked = ["git", "ls-files", "-z", "--"].map(known);
  const paths = name === "grep" ? [] : pathspecsIn(args);
  for (const path of paths) scene.reads(known(path), tracked);
  if (paths.length === 0) scene.reads(known("."), [...tracked, known(":/")]);
}

/** The paths that it keeps to, if those are sure. The dashes count only where they cannot be an option's value. */
function pathspecsIn(args: readonly Value[]): string[] {
  const texts = args.map((word) => textOf(word) ?? "-");
  const dashes = texts.indexOf("--");
  const paths = dashes < 0 ? [] : texts.slice(dashes + 1);
  const areSure = /^([^-].*|-p|--cached|--staged|--[\w-]+=.*)$/s.test(texts[dashes - 1] ?? "-p");
  return areSure && paths.every((path) => /^[\w./][\w./ -]*$/.test(path)) ? paths : [];
}
