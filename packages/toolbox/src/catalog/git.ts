import { choice, count, entry, flag, name, path, revision, text } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const paths = entry("Only these paths").many();
const remote = revision("The remote, such as origin");
const needs = ["network", "credentials"] as const;
const stat = flag("--stat", "A summary of the changed files instead of a patch");
const nameOnly = flag("--name-only", "Only the names of the changed files");

export const git = declareTools("git", {
  GitStatus: {
    does: "Show the branch and which files have changed",
    runs: "git status",
    takes: {
      short: flag("--short", "One line for each file"),
      branch: flag("--branch", "Show the branch in the short form too"),
      untracked: choice(["no", "normal", "all"], "--untracked-files", "Which untracked files to list"),
      paths,
    },
    dashesBefore: "paths",
    sparesBlocked: true,
  },
  GitDiff: {
    does: "Show changes in the work tree, in the index or between commits",
    runs: "git diff --no-ext-diff",
    takes: {
      staged: flag("--cached", "What is in the index"),
      stat,
      nameOnly,
      context: count("--unified", "Lines of context"),
      from: revision("A commit or a range, such as main...HEAD"),
      to: revision("The commit to compare it with").onlyWith("from"),
      paths,
    },
    dashesBefore: "paths",
    sparesBlocked: true,
  },
  GitLog: {
    does: "List commits",
    runs: "git log",
    takes: {
      limit: count("--max-count", "At most this many").or(20),
      oneline: flag("--oneline", "One line each"),
      graph: flag("--graph", "Draw the branches"),
      all: flag("--all", "Of every branch"),
      stat: flag("--stat", "With the changed files"),
      author: text("--author", "Only those whose author matches"),
      grep: text("--grep", "Only those whose message matches"),
      since: text("--since", "Only those after this date"),
      ref: revision("A commit or a range"),
      paths,
    },
    dashesBefore: "paths",
  },
  GitShow: {
    does: "Show a commit and its patch",
    // With pathspecs and no `--sparse`, a commit that changes none of them would not be shown at all.
    runs: "git show --no-ext-diff --sparse",
    takes: { stat, nameOnly, ref: revision("The commit or tag").or("HEAD"), paths },
    dashesBefore: "paths",
    sparesBlocked: true,
  },
  GitBlame: {
    does: "Show the commit that last changed each line",
    runs: "git blame",
    takes: {
      lines: name("-L", "A range of lines, such as 10,20"),
      ref: revision("As of this commit"),
      path: path("The file").required(),
    },
    dashesBefore: "path",
  },
  GitBranch: {
    does: "List branches, or make or delete one",
    runs: "git branch",
    takes: {
      all: flag("--all", "List remote branches too").without("name"),
      delete: flag("--delete", "Delete the branch, if it has been merged").onlyWith("name"),
      name: revision("The branch to make or delete"),
      start: revision("Where a new branch starts").onlyWith("name").without("delete"),
    },
    mutates: ["name"],
    destroys: true,
  },
  GitTag: {
    does: "List tags, or make or delete one",
    runs: "git tag",
    takes: {
      message: text("--message", "Make an annotated tag with this message").onlyWith("name"),
      delete: flag("--delete", "Delete the tag").onlyWith("name"),
      name: revision("The tag to make or delete"),
      ref: revision("The commit to tag").onlyWith("name").without("delete"),
    },
    mutates: ["name"],
    destroys: true,
  },
  GitAdd: {
    does: "Put changes in the index",
    runs: "git add",
    takes: {
      update: flag("--update", "Only files that are already tracked"),
      paths: entry("What to add; . is everything").many().required(),
    },
    dashesBefore: "paths",
    sparesBlocked: true,
    mutates: true,
  },
  GitCommit: {
    does: "Commit what is in the index",
    runs: "git commit",
    takes: {
      message: text("--message", "The commit message").required(),
      amend: flag("--amend", "Replace the last commit"),
      allowEmpty: flag("--allow-empty", "Even if nothing has changed"),
    },
    mutates: true,
    destroys: true,
  },
  GitSwitch: {
    does: "Switch to a branch",
    runs: "git switch",
    takes: {
      create: revision("--create", "Make this branch first"),
      detach: flag("--detach", "Go to a commit, on no branch"),
      ref: revision("The branch, or where the new one starts"),
    },
    mutates: true,
  },
  GitRestore: {
    does: "Undo changes to files, or take them out of the index",
    runs: "git restore",
    takes: {
      staged: flag("--staged", "Restore the index instead of the work tree"),
      source: revision("--source", "From this commit"),
      paths: entry("What to restore").many().required(),
    },
    dashesBefore: "paths",
    sparesBlocked: true,
    mutates: true,
    destroys: true,
  },
  GitStash: {
    does: "Set changes aside, list them or bring them back",
    runs: "git stash",
    takes: {
      action: choice(["push", "list", "pop", "apply", "drop"], "What to do").required(),
      index: count("Which entry to pop, apply or drop; 0 is the latest"),
      message: text("--message", "A description, for push"),
      untracked: flag("--include-untracked", "Untracked files too, for push"),
    },
    operandsFirst: true,
    mutates: true,
    destroys: true,
  },
  GitReset: {
    does: "Move the branch to a commit",
    runs: "git reset",
    takes: {
      soft: flag("--soft", "Keep the index too").without("hard"),
      hard: flag("--hard", "Discard the changes in the work tree"),
      ref: revision("The commit").or("HEAD"),
    },
    mutates: true,
    destroys: true,
  },
  GitMerge: {
    does: "Merge a branch into this one",
    runs: "git merge",
    takes: {
      noFastForward: flag("--no-ff", "Always make a merge commit"),
      fastForwardOnly: flag("--ff-only", "Refuse to make a merge commit"),
      message: text("--message", "The merge commit's message"),
      abort: flag("--abort", "Give up the merge that is under way").without("ref"),
      ref: revision("The branch"),
    },
    mutates: true,
  },
  GitRebase: {
    does: "Replay this branch's commits on another",
    runs: "git rebase",
    takes: {
      onto: revision("--onto", "The new base, if it is not the upstream"),
      continue: flag("--continue", "Go on after a conflict").without("upstream", "abort"),
      abort: flag("--abort", "Give up the rebase that is under way").without("upstream"),
      upstream: revision("The branch to replay on"),
    },
    mutates: true,
    destroys: true,
  },
  GitFetch: {
    does: "Download commits from a remote",
    runs: "git fetch",
    takes: { prune: flag("--prune", "Forget branches that are gone"), tags: flag("--tags", "Every tag too"), remote },
    mutates: true,
    needs,
  },
  GitPull: {
    does: "Download commits and bring this branch up to date",
    runs: "git pull",
    takes: {
      rebase: flag("--rebase", "Rebase instead of merging"),
      fastForwardOnly: flag("--ff-only", "Refuse to make a merge commit"),
      remote,
      branch: revision("The remote's branch").onlyWith("remote"),
    },
    mutates: true,
    needs,
  },
  GitPush: {
    does: "Send commits to a remote",
    runs: "git push",
    takes: {
      setUpstream: flag("--set-upstream", "Track the remote's branch"),
      forceWithLease: flag("--force-with-lease", "Overwrite, unless the remote has moved since the last fetch"),
      tags: flag("--tags", "Every tag too"),
      dryRun: flag("--dry-run", "Only say what would be sent"),
      remote,
      branch: revision("The branch").onlyWith("remote"),
    },
    mutates: true,
    destroys: true,
    needs,
  },
});
