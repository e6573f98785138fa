import { args, count, env, flag, input, name, path, requirement, text } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const needs = ["network"] as const;
const workspace = name("--workspace", "Only in this workspace");
const ignoreScripts = flag("--ignore-scripts", "Run no install scripts");
const testName = "Only tests whose names match this regular expression";
const testFiles = path("Only these files").many();
const coverage = flag("--coverage", "Measure coverage");

/** The project's own copy of a program. `--no` keeps npx from downloading one. */
const local = "npx --no --";

export const js = declareTools("js", {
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
  NpmInstall: {
    does: "Install the project's dependencies, or add some",
    runs: "npm install",
    takes: {
      dev: flag("--save-dev", "As development dependencies"),
      exact: flag("--save-exact", "Pin their versions"),
      ignoreScripts,
      workspace,
      packages: requirement("Such as zod or zod@^4").many(),
    },
    mutates: true,
    needs,
  },
  NpmCi: {
    does: "Install exactly what the lock file says",
    runs: "npm ci",
    takes: { ignoreScripts },
    mutates: true,
    needs,
  },
  NpmUninstall: {
    does: "Remove dependencies",
    runs: "npm uninstall",
    takes: { workspace, packages: name("The packages").many().required() },
    mutates: true,
    destroys: true,
    needs,
  },
  NpmLs: {
    does: "List what is installed",
    runs: "npm ls",
    takes: {
      depth: count("--depth", "At most this deep"),
      json: flag("--json", "As JSON"),
      package: name("Only this one"),
    },
  },
  NpmRun: {
    does: "Run a script of package.json",
    runs: "npm run",
    takes: { workspace, env, script: name("The script").required(), args },
    dashesBefore: "args",
    mutates: true,
  },
  NpmTest: {
    does: "Run the test script of package.json",
    runs: "npm test",
    takes: { env, args },
    dashesBefore: "args",
    mutates: true,
  },
  Jest: {
    does: "Run tests with the project's Jest",
    runs: `${local} jest --ci`,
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
    runs: `${local} vitest run`,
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
    runs: `${local} prettier`,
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
    runs: `${local} eslint`,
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
    runs: `${local} tsc`,
    npmPackage: "typescript",
    takes: {
      project: path("--project", "The tsconfig.json or its directory").apart(),
      noEmit: flag("--noEmit", "Only check"),
    },
    mutates: true,
  },
});
