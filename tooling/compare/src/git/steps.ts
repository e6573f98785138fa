import { type Picker, picker } from "../generate.ts";

const files = ["a", "b", "c", "dir/d", "dir/e", "dir/sub/f", "lib/g", "new/h", "dir", "x y"].map((name) => `'${name}'`);
const branches = ["main", "one", "two", "three"];

/** Functions that the steps call. `going` names the operation that is under way, or any if there is none. */
export const preamble = `
going() {
  if [ -d .git/rebase-merge ]; then echo rebase; elif [ -f .git/MERGE_HEAD ]; then echo merge
  elif [ -f .git/REVERT_HEAD ] || grep -qs ^revert .git/sequencer/todo; then echo revert
  elif [ -f .git/CHERRY_PICK_HEAD ] || [ -d .git/sequencer ]; then echo cherry-pick; else echo "$1"; fi
}
busy() { [ -n "$(going)$(git ls-files -u)" ]; }
plain() { [ -f "$1" ] && [ ! -L "$1" ]; }
room() { [ ! -e "$1" ] && [ ! -L "$1" ] && mkdir -p "$(dirname "$1")" 2>/dev/null; }
edit() { plain "$1" && sed -i "$2" "$1"; }
make() { room "$1" && seq "$2" "$(($2 + 11))" > "$1"; }
move() { plain "$1" && room "$2" && mv "$1" "$2"; }
save() { git add -A; git commit -qm "$1"; }
resolve() { git diff --name-only --diff-filter=U | while read -r name; do edit "$name" '/^[<=>|]\\{7\\}/d'; done; git add -A; }
`;

const opening = `git init -qb main; make a 100; make b 200; make c 300; make dir/d 400; make dir/e 500; make dir/sub/f 600
echo '*.log' > .gitignore; save Start; git branch one; git branch two; git branch three`;

/** Each `NAME` in a step stands for one of these, which may have names in them in turn. */
const words: Readonly<Record<string, readonly string[]>> = {
  FILE: files,
  HOT: ["a", "a", "b", "dir/d", "FILE"],
  BRANCH: branches,
  COMMIT: ["BRANCH", "BRANCH", "BRANCH", "BRANCH~1", "BRANCH~2", "TAG"],
  RANGE: ["COMMIT", "COMMIT", "..BRANCH", "BRANCH~2..BRANCH", "BRANCH~1 BRANCH"],
  TAG: ["v1", "v2"],
  LINE: ["1", "2", "3", "6", "7", "11", "12"],
  TEXT: ["red", "green", "blue"],
  NUMBER: ["700", "701", "800", "900"],
  FAVOUR: ["", "", "", "", "", "-X ours", "-X theirs"],
  STYLE: ["", "", "", "", "-c merge.conflictStyle=diff3", "-c merge.conflictStyle=zdiff3"],
  CHANGE: [
    ...Array<string>(5).fill("edit HOT 'LINEs/$/ TEXT/'"),
    "edit HOT 'LINEd'",
    "edit HOT 'LINEa TEXT'",
    "make FILE NUMBER",
    "make FILE NUMBER",
    "move HOT FILE",
    "move HOT FILE",
    "rm -rf FILE",
    "RARE",
  ],
  RARE: [
    "[ -d dir ] && room lib && mv dir lib",
    "[ -d dir ] && room new && mv dir new",
    "[ -d dir/sub ] && room new && mv dir/sub new",
    "rm -rf dir; make dir NUMBER",
    "plain a && chmod +x a",
    "rm -f c; ln -s TEXT c",
    "rm -f b; printf 'TEXT\\0' > b",
  ],
  WORK: ["CHANGE; save STEP", "CHANGE; CHANGE; save STEP", "CHANGE; CHANGE; CHANGE; save STEP"],
  HOWMERGE: [
    "",
    "",
    "",
    "",
    "--no-ff",
    "--ff-only",
    "--squash",
    "--no-commit",
    "-m Joined",
    "-q",
    "-s ours",
    "--autostash",
  ],
  HOWPICK: ["", "", "", "-x", "-n", "-m 1", "--ff", "-s", "--keep-redundant-commits"],
  HOWREVERT: ["", "", "-n", "-m 1"],
  HOWREBASE: ["", "", "", "", "-f", "--onto COMMIT", "--autostash", "--keep-base", "--reapply-cherry-picks", "-q"],
  BEGIN: [
    ...Array<string>(3).fill("git STYLE merge HOWMERGE FAVOUR COMMIT"),
    "git STYLE cherry-pick HOWPICK FAVOUR RANGE",
    "git STYLE revert --no-edit HOWREVERT RANGE",
    "git STYLE rebase HOWREBASE FAVOUR COMMIT",
    "git rebase BRANCH BRANCH",
  ],
  GOON: [
    ...Array<string>(5).fill("resolve; git $(going merge) --continue"),
    "git checkout --theirs .; git add -A; git $(going merge) --continue",
    "git checkout --ours .; git commit -a --no-edit",
    "resolve; git commit -m STEP",
    "git $(going merge) --continue",
    "git $(going merge) --abort",
    "git $(going merge) --abort",
    "git $(going merge) --skip",
    "git reset --hard",
  ],
  OTHER: [
    "CHANGE",
    "CHANGE; git add -A",
    "git stash",
    "git stash pop",
    "git reset",
    "git reset --merge",
    "git reset --keep COMMIT",
    "git reset --hard COMMIT",
    "git checkout BRANCH",
    "git switch -q BRANCH",
    "git tag -f TAG",
    "git tag -f -m STEP TAG COMMIT",
    "git rm -q FILE",
    "git restore --staged FILE",
    "git clean -fd",
    "git $(going merge) --quit",
  ],
  LOOK: [
    "git status --porcelain=v2",
    "git diff --cached --numstat",
    "git diff HEAD --name-status",
    "git branch",
    "git blame -s HOT",
    "git blame -p COMMIT -- HOT",
    "git describe --tags --always COMMIT",
    "git merge-base --all COMMIT COMMIT",
    "git rev-list --left-right --count COMMIT...COMMIT",
    "git rev-list --parents BRANCH -- HOT",
    "git shortlog BRANCH",
    "git log --oneline --graph --all",
    "git reflog -5 BRANCH",
    "git clean -nd",
    "git ls-tree -r COMMIT",
  ],
};

const shapes = [
  ...Array<string>(4).fill("if busy; then GOON; else git checkout -q BRANCH; WORK; fi"),
  ...Array<string>(5).fill("if busy; then GOON; else git checkout -q BRANCH; BEGIN; fi"),
  "OTHER",
  "OTHER",
  "BEGIN",
  "LOOK",
  "LOOK",
];

const names = new RegExp(
  Object.keys(words)
    .sort((one, other) => other.length - one.length)
    .join("|"),
  "g",
);

function fill(shape: string, pick: Picker): string {
  return shape.replace(names, (name) => fill(pick(words[name]!), pick));
}

/** The steps of one session in a new repository. They begin by giving the branches work of their own. */
export function generateSteps(seed: number, count: number): string[] {
  // Seeds that are near each other would begin alike.
  const pick = picker(Math.imul(seed, 0x9e3779b1));
  const openings = [...branches, ...branches].map((branch) => `git checkout -q ${branch}; WORK`);
  const steps = [...openings, ...Array.from({ length: count }, () => pick(shapes))];
  return [opening, ...steps.map((shape, place) => fill(shape, pick).replaceAll("STEP", `Step${place + 1}`))];
}
