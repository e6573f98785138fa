import { choice, count, flag, name, revision, text } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const needs = ["network", "credentials"] as const;
const repository = name("--repo", "OWNER/NAME, if not the project's");
const limit = count("--limit", "At most this many");
const json = name("--json", "Print these fields, separated by commas, as JSON");
const labels = text("--label", "Labels").many();
const filters = {
  author: name("--author", "Only by this user"),
  assignee: name("--assignee", "Only for this user"),
  search: text("--search", "A search query"),
  labels,
  limit,
  json,
  repository,
};
const comments = flag("--comments", "With its comments");
const pullRequest = count("Its number; by default, that of this branch");
const issue = count("Its number").required();
const title = text("--title", "The title").required();
const body = text("--body", "The text").required();

export const github = declareTools("github", {
  GhPrList: {
    does: "List pull requests",
    runs: "gh pr list",
    takes: {
      state: choice(["open", "closed", "merged", "all"], "--state", "Only in this state"),
      base: revision("--base", "Only into this branch"),
      ...filters,
    },
    needs,
  },
  GhPrView: {
    does: "Show a pull request",
    runs: "gh pr view",
    takes: { comments, json, repository, number: pullRequest },
    needs,
  },
  GhPrDiff: {
    does: "Show the changes of a pull request",
    runs: "gh pr diff",
    takes: { nameOnly: flag("--name-only", "Only the names of the files"), repository, number: pullRequest },
    needs,
  },
  GhPrChecks: {
    does: "Show the checks of a pull request",
    runs: "gh pr checks",
    takes: { required: flag("--required", "Only those that are required"), repository, number: pullRequest },
    needs,
  },
  GhPrCreate: {
    does: "Open a pull request for a branch that has been pushed",
    runs: "gh pr create",
    takes: {
      title,
      body,
      base: revision("--base", "The branch to merge into"),
      head: revision("--head", "The branch to merge"),
      draft: flag("--draft", "As a draft"),
      labels,
      repository,
    },
    mutates: true,
    needs,
  },
  GhIssueList: {
    does: "List issues",
    runs: "gh issue list",
    takes: { state: choice(["open", "closed", "all"], "--state", "Only in this state"), ...filters },
    needs,
  },
  GhIssueView: {
    does: "Show an issue",
    runs: "gh issue view",
    takes: { comments, json, repository, number: issue },
    needs,
  },
  GhIssueCreate: {
    does: "Open an issue",
    runs: "gh issue create",
    takes: { title, body, labels, repository },
    mutates: true,
    needs,
  },
  GhIssueComment: {
    does: "Comment on an issue or a pull request",
    runs: "gh issue comment",
    takes: { body, repository, number: issue },
    mutates: true,
    needs,
  },
  GhRunList: {
    does: "List runs of workflows",
    runs: "gh run list",
    takes: {
      branch: revision("--branch", "Only on this branch"),
      workflow: text("--workflow", "Only of this workflow"),
      status: name("--status", "Only with this status, such as failure"),
      limit,
      json,
      repository,
    },
    needs,
  },
  GhRunView: {
    does: "Show a run of a workflow",
    runs: "gh run view",
    takes: {
      failedLog: flag("--log-failed", "The log of the steps that failed"),
      json,
      repository,
      id: count("The run's id").required(),
    },
    needs,
  },
});
