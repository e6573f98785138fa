import { args, count, env, flag, input, path, text } from "../declare/parameters.ts";
import { type Declaration, type DeclaredTool, declareTools, runningUnder } from "../declare/tool.ts";
import type { JsManager } from "../package-managers.ts";
import { dialects, packageTools } from "./js-packages.ts";

const testName = "Only tests whose names match this regular expression";
const testFiles = path("Only these files").many();
const coverage = flag("--coverage", "Measure coverage");

const node: Readonly<Record<string, Declaration>> = {
  Node: {
    does: "Run a JavaScript file, or code",
    runs: "node",
    takes: {
      code: text("--eval", "Code to run instead of a file").without("script").apart(),
      script: path("The file"),
      args: args.onlyWith("script", "code"),
      input: input("Standard input"),
      env,
    },
    dashesBefore: "script",
    mutates: true,
  },
  NodeTest: {
    does: "Run tests with Node's own runner",
    runs: "node --test",
    takes: { name: text("--test-name-pattern", testName), env, files: testFiles },
    mutates: true,
  },
};

/** Programs of which the project has its own copy. */
const local: Readonly<Record<string, Declaration>> = {
  Jest: {
    does: "Run tests with the project's Jest",
    runs: "jest --ci",
    npmPackage: "jest",
    takes: {
      name: text("--testNamePattern", testName),
      update: flag("--updateSnapshot", "Rewrite snapshots"),
      serial: flag("--runInBand", "One file at a time"),
      coverage,
      env,
      files: testFiles,
    },
    operandsFirst: true,
    mutates: true,
  },
  Vitest: {
    does: "Run tests with the project's Vitest",
    runs: "vitest run",
    npmPackage: "vitest",
    takes: {
      name: text("--testNamePattern", testName),
      update: flag("--update", "Rewrite snapshots"),
      coverage,
      env,
      files: testFiles,
    },
    operandsFirst: true,
    mutates: true,
  },
  Prettier: {
    does: "Format files with the project's Prettier; without `write` or `check`, print them",
    runs: "prettier",
    npmPackage: "prettier",
    takes: {
      write: flag("--write", "Change the files").without("check"),
      check: flag("--check", "Only say which would change"),
      paths: path("Files or directories").many().or(["."]),
    },
    mutates: ["write"],
  },
  Eslint: {
    does: "Report likely mistakes with the project's ESLint",
    runs: "eslint",
    npmPackage: "eslint",
    takes: {
      fix: flag("--fix", "Mend what it can"),
      quiet: flag("--quiet", "Only errors"),
      maxWarnings: count("--max-warnings", "Fail with more warnings than this"),
      paths: path("Files or directories").many().or(["."]),
    },
    mutates: ["fix"],
  },
  Tsc: {
    does: "Compile, or only check types, with the project's TypeScript",
    runs: "tsc",
    npmPackage: "typescript",
    takes: {
      project: path("--project", "The tsconfig.json or its directory").apart(),
      noEmit: flag("--noEmit", "Only check"),
    },
    mutates: true,
  },
};

export function js(manager: JsManager): DeclaredTool[] {
  return declareTools("js", { ...node, ...packageTools(manager), ...runningUnder(dialects[manager].local, local) });
}
