import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Bind } from "@x/host-node";
import { offline } from "../steps/environment.ts";
import { ToolError } from "../tool-error.ts";

/** Something of the host that a program is given. */
export interface Grant {
  readonly binds?: readonly Bind[];
  readonly env?: Readonly<Record<string, string>>;
}

/** Whoever started this process. */
export interface User {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly home: string;
  /** Where a program that is given credentials finds them. */
  readonly homeInside: string;
}

const proxies = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
const mirrors = ["npm_config_registry", "NPM_CONFIG_REGISTRY", "PIP_INDEX_URL", "UV_DEFAULT_INDEX", "GOPROXY"];
const authorities = ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"];

export function networkOf(user: User, isNeeded: boolean): Grant {
  if (!isNeeded) return { env: offline };
  const anonymous = mirrors.filter((name) => !user.env[name]?.includes("@"));
  return {
    binds: Object.values(variablesOf(user, authorities)).map((file) => ({ host: resolve(file) })),
    env: variablesOf(user, [...proxies, ...anonymous, ...authorities]),
  };
}

/** A project's virtual environment may be a link to a Python that uv has installed. */
export function interpretersOf({ env, home }: User, program: string): Grant {
  if (program !== "uv" && program !== "pip3") return {};
  const data = env.XDG_DATA_HOME || join(home, ".local/share");
  return { binds: [{ host: env.UV_PYTHON_INSTALL_DIR || join(data, "uv/python") }] };
}

interface Credentials {
  /** Relative to the home directory. */
  readonly files: readonly string[];
  readonly variables: readonly string[];
}

const gh: Credentials = {
  files: [".config/gh"],
  variables: ["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GH_HOST"],
};
const glab: Credentials = { files: [".config/glab-cli"], variables: ["GITLAB_TOKEN", "GITLAB_HOST"] };
const git: Credentials = { files: [".gitconfig", ".config/git", ".git-credentials", ".ssh"], variables: [] };
const docker: Credentials = { files: [".docker/config.json"], variables: [] };

/** Git may have `gh` or `glab` for its credential helper. */
const credentials: Readonly<Record<string, readonly Credentials[]>> = {
  docker: [docker],
  gh: [gh],
  git: [git, gh, glab],
  glab: [glab],
};

/** A program gets those of its own service, read-only. */
export function credentialsOf(user: User, program: string): Grant {
  const own = credentials[program] ?? [];
  const agent = program === "git" ? user.env.SSH_AUTH_SOCK : undefined;
  const variables = own.flatMap(({ variables }) => variables);
  return {
    binds: [
      ...own.flatMap(({ files }) => files.map((file) => fromHome(user, file))),
      ...(agent ? [{ host: agent }] : []),
    ],
    env: { ...variablesOf(user, variables), ...(agent && { SSH_AUTH_SOCK: agent }) },
  };
}

/** The client's plug-ins, and the engine's socket if that is needed. Throws a `ToolError` if there is none. */
export function engineOf(user: User, program: string, isNeeded: boolean): Grant {
  const plugins = program === "docker" ? [fromHome(user, ".docker/cli-plugins")] : [];
  if (!isNeeded) return { binds: plugins };
  const socket = socketOf(user, program);
  return { binds: [...plugins, { host: socket }], env: { [socketVariable(program)]: `unix://${socket}` } };
}

const socketVariable = (program: string): string => (program === "podman" ? "CONTAINER_HOST" : "DOCKER_HOST");

/** Throws a `ToolError` if there is none. */
export function socketOf(user: User, program: string): string {
  const variable = socketVariable(program);
  const named = user.env[variable];
  if (named && !named.startsWith("unix:///")) throw new ToolError(`${variable} must name a unix:// socket`);
  const candidates = named ? [named.slice("unix://".length)] : usualSockets(user, program);
  const socket = candidates.find((path) => existsSync(path));
  if (!socket) throw new ToolError(`no engine listens at ${candidates.join(" or ")}; start one, or set ${variable}`);
  return socket;
}

function usualSockets({ env, home }: User, program: string): string[] {
  const rootless = (name: string): string[] => (env.XDG_RUNTIME_DIR ? [join(env.XDG_RUNTIME_DIR, name)] : []);
  if (program === "podman") return [...rootless("podman/podman.sock"), "/run/podman/podman.sock"];
  const desktop = ["run", "desktop"].map((directory) => join(home, ".docker", directory, "docker.sock"));
  return [...rootless("docker.sock"), "/var/run/docker.sock", ...desktop];
}

/** The host's path of a file that is by default under the home directory. */
function pathOf({ env, home }: User, file: string): string {
  const moved = file.startsWith(".config/") ? env.XDG_CONFIG_HOME : undefined;
  return moved ? join(moved, file.slice(".config/".length)) : join(home, file);
}

function fromHome(user: User, file: string): Bind {
  return { host: pathOf(user, file), at: join(user.homeInside, file) };
}

function variablesOf({ env }: User, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}
