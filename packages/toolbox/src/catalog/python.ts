import {
  args,
  argument,
  choice,
  count,
  env,
  flag,
  input,
  name,
  path,
  requirement,
  text,
} from "../declare/parameters.ts";
import { type Declaration, type DeclaredTool, declareTools, runningUnder } from "../declare/tool.ts";
import type { PythonManager } from "../package-managers.ts";

const needs = ["network"] as const;
const stdin = input("Standard input");
const paths = path("Files or directories").many();
const requirements = requirement("Such as httpx or httpx>=0.27,<1").many();
const packages = name("The packages").many().required();
const dev = flag("--dev", "As development dependencies");
const group = name("--group", "In this group of dependencies").without("dev");

/** What runs in the project's environment. */
const programs: Readonly<Record<string, Declaration>> = {
  Python: {
    does: "Run a Python file, or code",
    runs: "python3",
    takes: {
      code: text("-c", "Code to run instead of a file").without("script"),
      script: path("The file"),
      args: args.onlyWith("script", "code"),
      input: stdin,
      env,
    },
    mutates: true,
  },
  PythonModule: {
    does: "Run a Python module as a program",
    runs: "python3",
    takes: { module: name("-m", "The module").required(), args, input: stdin, env },
    mutates: true,
  },
  PythonUnittest: {
    does: "Run tests with unittest",
    runs: "python3 -m unittest",
    takes: {
      name: text("-k", "Only tests whose names hold this"),
      verbose: flag("--verbose", "Name each test"),
      failFast: flag("--failfast", "Stop at the first failure"),
      env,
      tests: path("Files, modules, classes or methods; with none, it discovers them").many(),
    },
    mutates: true,
  },
  Pytest: {
    does: "Run tests with pytest",
    runs: "pytest",
    takes: {
      name: text("-k", "An expression over the names of tests"),
      marker: text("-m", "An expression over their markers"),
      verbose: flag("--verbose", "Name each test"),
      quiet: flag("--quiet", "Say less"),
      failFast: flag("--exitfirst", "Stop at the first failure"),
      lastFailed: flag("--last-failed", "Only those that failed last time"),
      traceback: choice(["short", "long", "line", "no"], "--tb", "The style of tracebacks"),
      env,
      tests: path("Files, directories or ids, such as tests/test_a.py::test_b").many(),
    },
    mutates: true,
  },
  Ruff: {
    does: "Report likely mistakes",
    runs: "ruff check --no-cache",
    takes: {
      fix: flag("--fix", "Mend what it can"),
      select: name("--select", "Only these rules").many(),
      ignore: name("--ignore", "Not these rules").many(),
      format: choice(["concise", "full", "json"], "--output-format", "Of messages"),
      paths,
    },
    mutates: ["fix"],
  },
  RuffFormat: {
    does: "Format the source",
    runs: "ruff format --no-cache",
    takes: {
      check: flag("--check", "Only say which files would change"),
      diff: flag("--diff", "Only show how"),
      paths,
    },
    mutates: true,
  },
  Mypy: {
    does: "Check types",
    runs: "mypy --cache-dir=/dev/null",
    takes: {
      strict: flag("--strict", "Every optional check"),
      ignoreMissingImports: flag("--ignore-missing-imports", "Say nothing of modules that it cannot find"),
      paths: paths.or(["."]),
    },
  },
};

const packaging: Readonly<Record<string, Declaration>> = {
  PipInstall: {
    does: "Install packages into a virtual environment of the project, or into a directory",
    runs: "pip3 install",
    notUnder: ["uv", "other"],
    takes: {
      environment: path("--python", "The virtual environment, such as .venv").leading(),
      target: path("--target", "The directory"),
      requirementFiles: path("--requirement", "Files that list them").many(),
      editable: path("--editable", "A project to install in place"),
      upgrade: flag("--upgrade", "The newest versions"),
      packages: requirements,
    },
    mutates: true,
    needs,
  },
  PipList: {
    does: "List the installed packages",
    runs: "pip3 list --disable-pip-version-check",
    takes: {
      environment: path("--python", "The virtual environment, such as .venv").leading(),
      format: choice(["columns", "freeze", "json"], "--format", "Of the list"),
    },
  },
  PipUninstall: {
    does: "Remove packages from a virtual environment of the project",
    runs: "pip3 uninstall --yes",
    notUnder: ["uv", "other"],
    takes: { environment: path("--python", "The virtual environment").or(".venv").leading(), packages },
    mutates: true,
    destroys: true,
  },
  UvRun: {
    does: "Run a command in the project's environment, as UvSync left it",
    runs: "uv run --offline",
    notUnder: ["other"],
    takes: { env, command: argument("The command and its arguments").many().required() },
    dashesBefore: "command",
    mutates: true,
  },
  UvSync: {
    does: "Make the environment match the lock file",
    runs: "uv sync",
    notUnder: ["other"],
    takes: {
      locked: flag("--locked", "Fail if the lock file would change"),
      extras: name("--extra", "Optional dependencies").many(),
      allExtras: flag("--all-extras", "All of them").without("extras"),
      noDev: flag("--no-dev", "Leave out development dependencies"),
    },
    mutates: true,
    needs,
  },
  UvAdd: {
    does: "Add dependencies",
    runs: "uv add",
    notUnder: ["other"],
    takes: { dev, group, packages: requirements.required() },
    mutates: true,
    needs,
  },
  UvRemove: {
    does: "Remove dependencies",
    runs: "uv remove",
    notUnder: ["other"],
    takes: { dev, group, packages },
    mutates: true,
    needs,
  },
  UvLock: {
    does: "Update the lock file",
    runs: "uv lock",
    notUnder: ["other"],
    takes: {
      upgrade: flag("--upgrade", "Every package to its newest version"),
      upgradePackages: name("--upgrade-package", "Only these").many(),
    },
    mutates: true,
    needs,
  },
  UvTree: {
    does: "Show the tree of dependencies",
    runs: "uv tree --frozen --offline",
    notUnder: ["other"],
    takes: { depth: count("--depth", "At most this deep"), invert: flag("--invert", "What depends on each package") },
  },
  UvVenv: {
    does: "Make a virtual environment",
    runs: "uv venv --offline",
    takes: { python: name("--python", "The version of Python"), path: path("Where").or(".venv") },
    mutates: true,
  },
};

export function python(manager: PythonManager): DeclaredTool[] {
  const own = manager === "uv" ? runningUnder("uv run --offline --no-sync", programs) : programs;
  return declareTools("python", { ...own, ...packaging });
}
