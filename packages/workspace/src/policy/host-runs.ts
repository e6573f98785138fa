import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { controlsGit, gitDirectoryControlledBy } from "@x/fs/internal";
import { ifPossible } from "@x/host-node/internal";
import { isWithin } from "@x/kernel";
import { expandHome, personalConfigs } from "../git/personal.ts";
import { type HostRepository, repositoryAt } from "../layout/repository.ts";
import { settingsIn } from "./git-config.ts";
import { type Links, targetOf } from "./links.ts";

/**
 * Why the host acts on a file later, outside any sandbox:
 * - `git`: it is a hook or the configuration, in a git directory.
 * - `pointed`: git's configuration or a link makes it one of the others.
 * - `agent`: it is among the settings of an agent or an editor.
 * - `policy`: it says what an agent may do under nacre.
 */
export type HostRun = "git" | "pointed" | "agent" | "policy";

export const policyFiles: readonly string[] = [".nacre.toml", ".mcp.json"];
const agentSettings: readonly string[] = [
  ...[".claude", ".codex", ".gemini", ".cursor", ".vscode"],
  ...[".opencode", "opencode.json", "opencode.jsonc"],
];

export const whyHostRuns: Readonly<Record<HostRun, string>> = {
  git: "git would later run an existing repository's hooks and configuration on the host",
  pointed: "the host would later run it, since git's configuration or a link points there",
  agent: "agents and editors later run what their settings name, on the host",
  policy: "only a person may change the agent's own configuration",
};

/** Packages ship their editors' settings, which nobody opens, and Claude Code keeps whole work trees in its folder. */
const inert = /^.*\/(node_modules(\/.*)?$|\.claude\/worktrees\/[^/]+(?=\/|$))/is;

/** Knows which files of some directories the host runs later. Paths are the host's. */
export class HostRuns {
  readonly #roots: readonly string[];
  readonly #repository: HostRepository | undefined;
  readonly #links: Links | undefined;
  #known: { readonly revision: number; readonly linked: string[]; readonly byTop: Map<string, string[]> } | undefined;

  /** `repository` is the project's. Those at or under a root are found as they are needed. */
  constructor(roots: readonly string[], repository = repositoryAt(roots[0] ?? "/"), links?: Links) {
    this.#roots = roots;
    this.#repository = repository;
    this.#links = links;
  }

  kindOf(path: string): HostRun | undefined {
    return (
      this.#kindByName(path) ?? (this.pointedNear(path).some((place) => isWithin(path, place)) ? "pointed" : undefined)
    );
  }

  /** The git directory in which a path is a hook or the configuration, if it is. */
  gitDirectoryControlledBy(path: string): string | undefined {
    const own = this.#repository?.commonDirectory;
    return own !== undefined && isWithin(path, own) && controlsGit(path, own) ? own : gitDirectoryControlledBy(path);
  }

  /** What the repositories around a path, and links, point at. */
  pointedNear(path: string): string[] {
    const revision = this.#links?.revision ?? 0;
    if (this.#known?.revision !== revision) {
      const linked = this.#links?.targets((link) => this.#kindByName(link) !== undefined) ?? [];
      this.#known = { revision, linked: [...linked, ...pointedAtBy(this.#repository)], byTop: new Map() };
    }
    return [...this.#known.linked, ...this.#pointedFrom(dirname(path))];
  }

  /** The places under a root that are such files, or hold only those. They need not exist. */
  placesIn(root: string): string[] {
    const named = [".git/config", ".git/hooks", ...policyFiles, ...agentSettings].map((name) => join(root, name));
    return [...new Set([...named, ...this.pointedNear(join(root, ".git"))])].filter((place) => isWithin(place, root));
  }

  #kindByName(path: string): HostRun | undefined {
    if (this.gitDirectoryControlledBy(path) !== undefined) return "git";
    const root = this.#roots.find((candidate) => isWithin(path, candidate)) ?? "/";
    // Some disks ignore case.
    const inside = path.slice(root.length).toLowerCase();
    if (inside.split("/").some((name) => policyFiles.includes(name))) return "policy";
    return inside
      .replace(inert, "")
      .split("/")
      .some((name) => agentSettings.includes(name))
      ? "agent"
      : undefined;
  }

  #pointedFrom(directory: string): string[] {
    const { byTop } = this.#known!;
    if (!byTop.has(directory)) {
      const isInside = directory !== dirname(directory) && this.#roots.some((root) => isWithin(directory, root));
      const own = isInside && directory !== this.#repository?.top ? pointedAtBy(repositoryAt(directory)) : [];
      byTop.set(directory, isInside ? [...own, ...this.#pointedFrom(dirname(directory))] : []);
    }
    return byTop.get(directory)!;
  }
}

/** The files that a repository's configuration includes, whatever the condition, its hooks, and what those link to. */
function pointedAtBy(repository: HostRepository | undefined): string[] {
  if (!repository) return [];
  const { top, gitDirectory, commonDirectory } = repository;
  const configs = new Set([
    ...personalConfigs(),
    ...[join(commonDirectory, "config"), join(gitDirectory, "config.worktree")],
  ]);
  const hooks = new Set([join(commonDirectory, "hooks")]);
  const programs: string[] = [];
  const locate = (base: string, value: string): string => resolve(base, expandHome(value));
  for (const file of configs) {
    for (const [key, values] of ifPossible(() => settingsIn(readFileSync(file, "utf8"))) ?? []) {
      for (const value of values.filter(Boolean)) {
        if (/^include(if\..+)?\.path$/.test(key)) configs.add(locate(dirname(file), value));
        if (key === "core.hookspath") hooks.add(locate(top, value));
        if (key === "core.fsmonitor" && value.includes("/")) programs.push(locate(top, value));
      }
    }
  }
  // husky's hooks only run the scripts in the directory above.
  for (const directory of hooks) if (directory.endsWith("/.husky/_")) hooks.add(dirname(directory));
  const linked = [...hooks].flatMap((directory) =>
    (ifPossible(() => readdirSync(directory, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isSymbolicLink())
      .flatMap(({ name }) => targetOf(join(directory, name)) ?? []),
  );
  const places = [...configs, ...hooks, ...programs, ...linked];
  const real = places.flatMap((place) => ifPossible(() => realpathSync(place)) ?? []);
  return [...new Set([...places, ...real])].filter((place) => !isWithin(place, commonDirectory));
}
