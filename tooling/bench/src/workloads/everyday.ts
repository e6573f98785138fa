import type { Sample } from "../repositories/samples.ts";

/** A call in a real repository. It prints something, and less than an MCP server would cut. */
export interface Chore {
  readonly script: (sample: Sample) => string;
  /** The order of its lines depends on the disk, or on ripgrep's threads. */
  readonly isUnordered?: boolean;
}

const ordered = (script: Chore["script"]): Chore => ({ script });
const unordered = (script: Chore["script"]): Chore => ({ script, isUnordered: true });

const viewing = {
  cat: ordered(({ file }) => `cat ${file}`),
  "sed-range": ordered(({ file }) => `sed -n '20,80p' ${file}`),
  "nl-range": ordered(({ file }) => `nl -ba ${file} | sed -n '20,80p'`),
  "grep-file": ordered(({ file, word }) => `grep -n -C3 ${word} ${file}`),
  ls: ordered(({ directory }) => `ls ${directory} | head -100`),
  "ls-long": ordered(({ directory }) => `ls -l ${directory} | awk 'NR > 1 && NR < 100 && /^-/ { print $1, $5, $9 }'`),
  "wc-glob": ordered(({ directory, extension }) => `wc -l ${directory}/*.${extension} | tail -20`),
};

/** Searches drop their errors, since nacre says so when its default policy keeps a file such as `.env` from them. */
const ripgrep = {
  "rg-word": ordered(({ word }) => `rg -n ${word} 2>/dev/null | cut -c-150 | sort | head -100`),
  "rg-list": ordered(({ word }) => `rg -il ${word.toLowerCase()} 2>/dev/null | sort | head -100`),
  "rg-regex": ordered(({ word }) => `rg -n '${word.slice(0, 6)}\\w*${word.slice(-4)}\\b' 2>/dev/null | wc -l`),
  "rg-either": ordered(
    ({ word, extension }) => `rg -c '${word}|FIXME' -g '*.${extension}' 2>/dev/null | sort | head -100`,
  ),
  "rg-common": ordered(() => "rg -l return 2>/dev/null | wc -l"),
  "rg-files": ordered(({ extension }) => `rg --files 2>/dev/null | grep -c '\\.${extension}$'`),
};

const finding = {
  "grep-r": ordered(
    ({ word, extension }) =>
      `grep -rn --include='*.${extension}' ${word} . 2>/dev/null | cut -c-150 | sort | head -100`,
  ),
  "grep-rl": ordered(({ word }) => `grep -rIl --exclude-dir=.git ${word} . 2>/dev/null | sort | head -100`),
  "git-grep": ordered(({ word }) => `git grep -n ${word} 2>/dev/null | cut -c-150 | head -100`),
  "find-name": unordered(({ file }) => `find . -name ${file.split("/").at(-1)} -not -path './.git/*'`),
  "find-size": ordered(() => "find . -name .git -prune -o -type f -size +20k -print | wc -l"),
};

const git = {
  "git-status": ordered(() => "git status --short --branch"),
  "git-diff": ordered(() => "git diff; git diff --cached; echo $?"),
  "git-diff-stat": ordered(() => "git diff --stat HEAD~5 | tail -100"),
  "git-log": ordered(() => "git log --oneline -20"),
  "git-show": ordered(() => "git show --format=%s $(git log --no-merges -1 --format=%H) | head -200"),
  "git-show-file": ordered(({ file }) => `git show HEAD:${file} | head -100`),
  "git-log-path": ordered(({ file }) => `git log --oneline -5 -- ${file}`),
  "git-log-pickaxe": ordered(({ word }) => `git log --oneline -S ${word} HEAD~50..; echo $?`),
};

export const everyday = { viewing, ripgrep, finding, git } satisfies Record<string, Record<string, Chore>>;

const identity = `export GIT_{AUTHOR,COMMITTER}_{NAME=Bench,EMAIL=bench@example.com,DATE='1700000000 +0000'}`;

/** Leaves a branch with one commit of its own. */
const sideBranch = (name: string): string =>
  `${identity}; git switch -qc ${name} HEAD~ && echo > ${name}.txt && git add ${name}.txt && git commit -qm ${name} && git switch -q -`;

/** Each is named for its subcommand, and they run once, in this order, in a new clone. */
export const gitSubcommands: Record<string, Chore> = {
  "rev-parse": ordered(() => "git rev-parse --short HEAD~3"),
  config: ordered(() => "git config core.bare"),
  "ls-files": ordered(() => "git ls-files | wc -l"),
  log: ordered(() => "git log --format='%h %s' --stat -10 | head -200"),
  show: ordered(() => "git show --format=%s --stat HEAD~2 | head -200"),
  grep: ordered(({ word }) => `git grep -c ${word} HEAD 2>/dev/null | head -100`),
  blame: ordered(({ file }) => `git blame -s -l ${file} | head -100`),
  "cat-file": ordered(({ file }) => `git cat-file -s HEAD:${file}`),
  "check-ignore": ordered(() => "git check-ignore -v a.o a.pyc dist; echo $?"),
  describe: ordered(() => "git describe --tags --always --abbrev=12"),
  "ls-tree": ordered(() => "git ls-tree -r HEAD | wc -l"),
  "merge-base": ordered(() => "git merge-base HEAD HEAD~40"),
  "rev-list": ordered(() => "git rev-list --count HEAD"),
  shortlog: ordered(() => "git shortlog -sn HEAD~40.. | wc -l"),
  remote: ordered(() => "git remote"),
  tag: ordered(() => "git tag bench && git tag --list 'ben*'"),
  branch: ordered(() => "git branch before HEAD~5 && git branch"),
  status: ordered(({ file }) => `echo one >> ${file}; echo new > new.txt; git status --short`),
  diff: ordered(() => "git diff"),
  add: ordered(() => "git add -A; echo $?"),
  commit: ordered(() => `${identity}; git commit -qm Change && git rev-parse HEAD`),
  mv: ordered(() => "git mv new.txt moved.txt; echo $?"),
  rm: ordered(() => "git rm -f moved.txt"),
  reset: ordered(() => "git reset -q --hard; cat new.txt"),
  apply: ordered(() => "git diff HEAD~ | git apply -R; echo $?"),
  stash: ordered(() => `${identity}; git stash -q && git stash pop -q; echo $?`),
  restore: ordered(() => "git restore .; cat new.txt"),
  switch: ordered(() => "git switch -q before; echo $?"),
  checkout: ordered(() => "git checkout -q -; echo $?"),
  revert: ordered(() => `${identity}; git revert --no-edit HEAD >/dev/null && git rev-parse HEAD`),
  "cherry-pick": ordered(() => `${identity}; git cherry-pick HEAD~ >/dev/null && git rev-parse HEAD`),
  merge: ordered(() => `${sideBranch("side")} && git merge -q -m Merge side >/dev/null; git rev-parse HEAD`),
  rebase: ordered(() => `${sideBranch("other")} && git rebase -q HEAD other >/dev/null 2>&1; git rev-parse HEAD`),
  reflog: ordered(() => "git reflog -3 | wc -l"),
  clean: ordered(() => "echo > stray; git clean -f"),
  init: ordered(() => "git init -q -b main inner; echo $?; rm -rf inner"),
};
