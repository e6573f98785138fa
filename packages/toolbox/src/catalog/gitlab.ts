import { choice, count, flag, name, revision, text } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const needs = ["network", "credentials"] as const;
const repository = name("--repo", "GROUP/NAME, if not the project's");
const limit = count("--per-page", "At most this many");
const output = choice(["text", "json"], "--output", "The format");
const labels = text("--label", "Labels").many();
const filters = {
  all: flag("--all", "In any state"),
  closed: flag("--closed", "Only closed ones").without("all"),
  author: name("--author", "Only by this user"),
  assignee: name("--assignee", "Only for this user"),
  search: text("--search", "Words in the title or description"),
  labels,
  limit,
  repository,
};
const comments = flag("--comments", "With its comments");
const mergeRequest = count("Its number; by default, that of this branch");
const issue = count("Its number").required();
const title = text("--title", "The title").required();
const description = text("--description", "The text").required();
const branch = revision("--branch", "The branch, if not this one");

export const gitlab = declareTools("gitlab", {
  GlabMrList: {
    does: "List merge requests",
    runs: "glab mr list",
    takes: { merged: flag("--merged", "Only merged ones").without("all", "closed"), output, ...filters },
    needs,
  },
  GlabMrView: {
    does: "Show a merge request",
    runs: "glab mr view",
    takes: { comments, output, repository, number: mergeRequest },
    needs,
  },
  GlabMrDiff: {
    does: "Show the changes of a merge request",
    runs: "glab mr diff --color=never",
    takes: { repository, number: mergeRequest },
    needs,
  },
  GlabMrCreate: {
    does: "Open a merge request for a branch that has been pushed",
    runs: "glab mr create --yes",
    takes: {
      title,
      description,
      source: revision("--source-branch", "The branch to merge"),
      target: revision("--target-branch", "The branch to merge into"),
      draft: flag("--draft", "As a draft"),
      labels,
      repository,
    },
    mutates: true,
    needs,
  },
  GlabIssueList: { does: "List issues", runs: "glab issue list", takes: filters, needs },
  GlabIssueView: {
    does: "Show an issue",
    runs: "glab issue view",
    takes: { comments, output, repository, number: issue },
    needs,
  },
  GlabIssueCreate: {
    does: "Open an issue",
    runs: "glab issue create --yes",
    takes: { title, description, labels, repository },
    mutates: true,
    needs,
  },
  GlabIssueNote: {
    does: "Comment on an issue",
    runs: "glab issue note",
    takes: { message: text("--message", "The text").required(), repository, number: issue },
    mutates: true,
    needs,
  },
  GlabCiStatus: {
    does: "Show the latest pipeline of a branch",
    runs: "glab ci status",
    takes: { branch, compact: flag("--compact", "In brief"), repository },
    needs,
  },
  GlabCiList: {
    does: "List pipelines",
    runs: "glab ci list",
    takes: { status: name("--status", "Only with this status, such as failed"), limit, output, repository },
    needs,
  },
  GlabCiTrace: {
    does: "Print the log of a job",
    runs: "glab ci trace",
    takes: { branch, repository, job: name("The job's id or name").required() },
    needs,
  },
});
