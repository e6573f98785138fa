import type { Sample } from "../repositories/samples.ts";

/** A call in a real repository. It prints something, and less than an MCP server would cut. */
export type Chore = (sample: Sample) => string;

const viewing: Record<string, Chore> = {
  cat: ({ file }) => `cat ${file}`,
  "sed-range": ({ file }) => `sed -n '20,80p' ${file}`,
  "nl-range": ({ file }) => `nl -ba ${file} | sed -n '20,80p'`,
  "grep-file": ({ file, word }) => `grep -n -C3 ${word} ${file}`,
  ls: ({ directory }) => `ls ${directory} | head -100`,
  "ls-long": ({ directory }) => `ls -l ${directory} | awk 'NR > 1 && NR < 100 && /^-/ { print $1, $5, $9 }'`,
  "wc-glob": ({ directory, extension }) => `wc -l ${directory}/*.${extension} | tail -20`,
};

/** Searches drop their errors, since nacre says so when its default policy keeps a file such as `.env` from them. */
const ripgrep: Record<string, Chore> = {
  "rg-word": ({ word }) => `rg -n ${word} 2>/dev/null | cut -c-150 | sort | head -100`,
  "rg-list": ({ word }) => `rg -il ${word.toLowerCase()} 2>/dev/null | sort | head -100`,
  "rg-regex": ({ word }) => `rg -n '${word.slice(0, 6)}\\w*${word.slice(-4)}\\b' 2>/dev/null | wc -l`,
  "rg-either": ({ word, extension }) => `rg -c '${word}|FIXME' -g '*.${extension}' 2>/dev/null | sort | head -100`,
  "rg-common": () => "rg -l return 2>/dev/null | wc -l",
  "rg-files": ({ extension }) => `rg --files 2>/dev/null | grep -c '\\.${extension}$'`,
};

const finding: Record<string, Chore> = {
  "grep-r": ({ word, extension }) =>
    `grep -rn --include='*.${extension}' ${word} . 2>/dev/null | cut -c-150 | sort | head -100`,
  "grep-rl": ({ word }) => `grep -rIl --exclude-dir=.git ${word} . 2>/dev/null | sort | head -100`,
  "git-grep": ({ word }) => `git grep -n ${word} 2>/dev/null | cut -c-150 | head -100`,
  "find-name": ({ file }) => `find . -name ${file.split("/").at(-1)} -not -path './.git/*' | sort | head -100`,
  "find-size": () => "find . -name .git -prune -o -type f -size +20k -print | wc -l",
};

const git: Record<string, Chore> = {
  "git-status": () => "git status --short --branch",
  "git-diff": () => "git diff; git diff --cached; echo $?",
  "git-diff-stat": () => "git diff --stat HEAD~5 | tail -100",
  "git-log": () => "git log --oneline -20",
  "git-show": () => "git show --format=%s $(git log --no-merges -1 --format=%H) | head -200",
  "git-show-file": ({ file }) => `git show HEAD:${file} | head -100`,
  "git-log-path": ({ file }) => `git log --oneline -5 -- ${file}`,
  "git-log-pickaxe": ({ word }) => `git log --oneline -S ${word} HEAD~50..; echo $?`,
};

export const everyday = { viewing, ripgrep, finding, git };

const identity = `export GIT_{AUTHOR,COMMITTER}_{NAME=Bench,EMAIL=bench@example.com,DATE='1700000000 +0000'}`;

/** Leaves a branch with one commit of its own. */
const sideBranch = (name: string): string =>
  `${identity}; git switch -qc ${name} HEAD~ && echo > ${name}.txt && git add ${name}.txt && git commit -qm ${name} && git switch -q -`;

/** Each is named for its subcommand, and they run once, in this order, in a new clone. */
export const gitSubcommands: Record<string, Chore> = {
  "rev-parse": () => "git rev-parse --short HEAD~3",
  config: () => "git config core.bare",
  "ls-files": () => "git ls-files | wc -l",
  log: () => "git log --format='%h %s' --stat -10 | head -200",
  show: () => "git show --format=%s --stat HEAD~2 | head -200",
  grep: ({ word }) => `git grep -c ${word} HEAD 2>/dev/null | head -100`,
  blame: ({ file }) => `git blame -s -l ${file} | head -100`,
  "cat-file": ({ file }) => `git cat-file -s HEAD:${file}`,
  "check-ignore": () => "git check-ignore -v a.o a.pyc dist; echo $?",
  describe: () => "git describe --tags --always --abbrev=12",
  "ls-tree": () => "git ls-tree -r HEAD | wc -l",
  "merge-base": () => "git merge-base HEAD HEAD~40",
  "rev-list": () => "git rev-list --count HEAD",
  shortlog: () => "git shortlog -sn HEAD~40.. | wc -l",
  remote: () => "git remote",
  tag: () => "git tag bench && git tag --list 'ben*'",
  branch: () => "git branch before HEAD~5 && git branch",
  status: ({ file }) => `echo one >> ${file}; echo new > new.txt; git status --short`,
  diff: () => "git diff",
  add: () => "git add -A; echo $?",
  commit: () => `${identity}; git commit -qm Change && git rev-parse HEAD`,
  mv: () => "git mv new.txt moved.txt; echo $?",
  rm: () => "git rm -f moved.txt",
  reset: () => "git reset -q --hard; cat new.txt",
  apply: () => "git diff HEAD~ | git apply -R; echo $?",
  stash: () => `${identity}; git stash -q && git stash pop -q; echo $?`,
  restore: () => "git restore .; cat new.txt",
  switch: () => "git switch -q before; echo $?",
  checkout: () => "git checkout -q -; echo $?",
  revert: () => `${identity}; git revert --no-edit HEAD >/dev/null && git rev-parse HEAD`,
  "cherry-pick": () => `${identity}; git cherry-pick HEAD~ >/dev/null && git rev-parse HEAD`,
  merge: () => `${sideBranch("side")} && git merge -q -m Merge side >/dev/null; git rev-parse HEAD`,
  rebase: () => `${sideBranch("other")} && git rebase -q HEAD other >/dev/null 2>&1; git rev-parse HEAD`,
  reflog: () => "git reflog -3 | wc -l",
  clean: () => "echo > stray; git clean -f",
  init: () => "git init -q -b main inner; echo $?; rm -rf inner",
};
