import { args, count, env, flag, name, type Parameter, requirement } from "../declare/parameters.ts";
import type { Declaration } from "../declare/tool.ts";
import type { JsManager } from "../package-managers.ts";

/** How one package manager spells each job. What it cannot do is left out. */
interface Dialect {
  readonly install: string;
  readonly add?: string;
  readonly frozen: string;
  readonly remove: string;
  readonly list: string;
  readonly run: string;
  readonly test: string;
  /** Runs the project's own copy of a program, and never downloads one. */
  readonly local: string;
  readonly dev: string;
  readonly exact: string;
  readonly ignoreScripts: string;
  readonly workspace?: string;
  readonly listsBy: readonly ("depth" | "json" | "package")[];
}

const npm: Dialect = {
  install: "npm install",
  frozen: "npm ci",
  remove: "npm uninstall",
  list: "npm ls",
  run: "npm run",
  test: "npm test",
  local: "npx --no --",
  dev: "--save-dev",
  exact: "--save-exact",
  ignoreScripts: "--ignore-scripts",
  workspace: "--workspace",
  listsBy: ["depth", "json", "package"],
};

/** The subcommands that all the other managers spell alike. */
const usual = (program: string): Omit<Dialect, "listsBy"> => ({
  install: `${program} install`,
  add: `${program} add`,
  frozen: `${program} install --frozen-lockfile`,
  remove: `${program} remove`,
  list: `${program} list`,
  run: `${program} run`,
  test: `${program} run test`,
  local: npm.local,
  dev: "--dev",
  exact: "--exact",
  ignoreScripts: "--ignore-scripts",
});

export const dialects: Readonly<Record<JsManager, Dialect>> = {
  npm,
  pnpm: { ...usual("pnpm"), dev: npm.dev, exact: npm.exact, workspace: "--filter", listsBy: npm.listsBy },
  yarn: { ...usual("yarn"), listsBy: ["depth", "json"] },
  berry: {
    ...usual("yarn"),
    frozen: "yarn install --immutable",
    list: "yarn info",
    local: "yarn run --binaries-only",
    ignoreScripts: "--mode=skip-build",
    listsBy: ["json", "package"],
  },
  bun: { ...usual("bun"), list: "bun pm ls", local: "bun x --no-install", listsBy: [] },
};

const needs = ["network"] as const;

/** They are named after npm whichever manager they run, so that a rule or a prompt that names one holds in any project. */
export function packageTools(manager: JsManager): Record<string, Declaration> {
  const dialect = dialects[manager];
  const ignoreScripts = flag(dialect.ignoreScripts, "Run no install scripts");
  const workspace: Record<string, Parameter> = dialect.workspace
    ? { workspace: name(dialect.workspace, "Only in this workspace") }
    : {};
  const listing = {
    depth: count("--depth", "At most this deep"),
    json: flag("--json", "As JSON"),
    package: name("Only this one"),
  };
  // The others hand a script all that follows its name, the dashes too.
  const dashes = manager === "npm" && { dashesBefore: "args" };
  const forAdding = (option: Parameter): Parameter => (dialect.add ? option.onlyWith("packages") : option);
  return {
    NpmInstall: {
      does: "Install the project's dependencies, or add some",
      runs: dialect.install,
      runsWith: dialect.add === undefined ? undefined : { packages: dialect.add },
      takes: {
        dev: forAdding(flag(dialect.dev, "As development dependencies")),
        exact: forAdding(flag(dialect.exact, "Pin their versions")),
        ignoreScripts,
        ...workspace,
        packages: requirement("Such as zod or zod@^4").many(),
      },
      mutates: true,
      needs,
    },
    NpmCi: {
      does: "Install exactly what the lock file says",
      runs: dialect.frozen,
      takes: { ignoreScripts },
      mutates: true,
      needs,
    },
    NpmUninstall: {
      does: "Remove dependencies",
      runs: dialect.remove,
      takes: { ...workspace, packages: name("The packages").many().required() },
      mutates: true,
      destroys: true,
      needs,
    },
    NpmLs: {
      does: "List what is installed",
      runs: dialect.list,
      takes: Object.fromEntries(dialect.listsBy.map((key) => [key, listing[key]])),
    },
    NpmRun: {
      does: "Run a script of package.json",
      runs: dialect.run,
      takes: { ...workspace, env, script: name("The script").required(), args },
      ...dashes,
      mutates: true,
    },
    NpmTest: {
      does: "Run the test script of package.json",
      runs: dialect.test,
      takes: { env, args },
      ...dashes,
      mutates: true,
    },
  };
}
