import { type Arguments, doubtWord, readStrictly } from "../options.ts";
import type { Describer, Describers } from "../scene.ts";
import { known, mayBeOption, type Value } from "../values.ts";
import { readLeniently } from "./readers.ts";

const grepChoosers = "--include= --exclude= --exclude-dir=";
const grepOptions = `${grepChoosers} -abcEFGhHiIlLnoPqrRsvwxzZ0123456789 -ABCem= -f< --after-context= --before-context=
  --binary-files= --byte-offset --color? --colour? --context= --count --extended-regexp --file< --files-with-matches
  --files-without-match --fixed-strings --ignore-case --invert-match --line-buffered --line-number --line-regexp
  --max-count= --no-filename --no-messages --null --only-matching --perl-regexp --quiet --recursive --regexp= --text
  --with-filename --word-regexp`;

const rgChoosers = `-u. -dgtT= --glob= --hidden --iglob= --max-depth= --no-ignore --no-ignore-vcs --type= --type-not=
  --unrestricted`;
const rgOptions = `${rgChoosers} -0abcFHiIlnNopPqsSUvwx -ABCejmMr= -f< --after-context= --before-context= --case-sensitive
  --color= --column --context= --count --count-matches --file< --files --files-with-matches --files-without-match
  --fixed-strings --heading --ignore-case --invert-match --json --line-number --line-regexp --max-columns= --max-count=
  --max-filesize= --multiline --multiline-dotall --no-config --no-filename --no-heading --no-line-number --no-messages
  --null --only-matching --pcre2 --pretty --quiet --regexp= --replace= --smart-case --sort= --sortr= --stats --text
  --trim --type-list --version --vimgrep --with-filename --word-regexp`;

/** The operands that name files. A pattern that may be several words is among them. */
function filesOf({ operands, has }: Arguments): readonly Value[] {
  return has("-e", "-f", "--regexp", "--file", "--files") || operands[0]?.isMany ? operands : operands.slice(1);
}

/** The options that decide which files are searched, as words again. */
function choosersOf({ given }: Arguments, choosers: string): Value[] {
  const chooses = (name: string): boolean =>
    choosers
      .split(/[=\s]+/)
      .some((word) => word === name || (name.length === 2 && word[1] !== "-" && word.includes(name[1]!)));
  return given
    .filter(({ name }) => chooses(name))
    .flatMap(({ name, value }) => [known(name), ...(value ? [value] : [])]);
}

const grep: Describer = (args, scene) => {
  const read = readLeniently(grepOptions, args, scene);
  const files = filesOf(read);
  const isRecursive = read.has("-r", "-R", "--recursive");
  const listing = ["grep", "-rLZ", "-m0", "-e", "x"].map(known);
  const beneath = read.has("-R") || [...listing, ...choosersOf(read, grepChoosers), known("--")];
  for (const file of files.length === 0 && isRecursive ? [known(".")] : files)
    scene.reads(file, isRecursive ? beneath : undefined);
};

const rg: Describer = (args, scene) => {
  const read = readStrictly(rgOptions, args, scene);
  // Its versions differ on whether such a word is a value or the next option.
  for (const { value } of read.given) if (value && mayBeOption(value)) doubtWord(value, scene);
  // Unlike getopt, it drops the sign from `-g=GLOB`.
  if (args.some(({ prefix }) => /^-[\w.]+=/.test(prefix))) scene.cautions("a short option has a value after =");
  const files = filesOf(read);
  const listing = [...["rg", "--files", "-0"].map(known), ...choosersOf(read, rgChoosers), known("--")];
  // Without a file it reads a pipe if it has one, and otherwise the directory.
  for (const file of files.length === 0 || read.operands[0]?.isMany ? [known("."), ...files] : files) {
    if (read.has("--files")) scene.lists(file);
    else scene.reads(file, listing);
  }
};

export const searchers: Describers = { grep, egrep: grep, fgrep: grep, rg };
