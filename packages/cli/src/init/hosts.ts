import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseHostPattern } from "@x/pattern";

interface Manager {
  readonly name: string;
  /** A project uses it if it has one of these files. */
  readonly signs: readonly string[];
  /** Texts with the URLs from which it gets packages. */
  ask(root: string): (Promise<string> | string)[];
}

/** The hosts of one package manager. There are none if it is missing or does not say. */
export interface Answer {
  readonly manager: string;
  readonly hosts: readonly string[];
}

/** To be asked must make none of them go to the network, or run a version that the project names. */
const quiet = {
  COREPACK_ENABLE_NETWORK: "0",
  npm_config_update_notifier: "false",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
  GOTOOLCHAIN: "local",
  RUSTUP_AUTO_INSTALL: "0",
  UV_OFFLINE: "1",
};

/** Most are asked outside the project, where its settings cannot have them load its code. */
function outputOf([program, ...args]: readonly string[], cwd = "/", variables = {}): Promise<string> {
  const options = { cwd, env: { ...process.env, ...quiet, ...variables }, timeout: 30_000 };
  return new Promise((resolve) => execFile(program!, args, options, (error, stdout) => resolve(error ? "" : stdout)));
}

function linesOf(text: string, pattern: RegExp): string {
  return text
    .split("\n")
    .filter((line) => pattern.test(line))
    .join("\n");
}

/** What a project's own file says, for a manager that is not asked inside the project. */
function linesIn(root: string, name: string, pattern: RegExp): string {
  const path = join(root, name);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  return linesOf(new TextDecoder().decode(readFileSync(path)).replace(/(^|\s)#.*/g, "$1"), pattern);
}

/** npm tells its default only if asked by name, and lists scopes and a registry that has a password. */
async function askNpm(root: string): Promise<string> {
  const ask = (...words: string[]): Promise<string> => outputOf(["npm", "config", ...words], root);
  const [registry, settings] = await Promise.all([ask("get", "registry"), ask("list")]);
  return `${registry}\n${linesOf(settings, /^(@[^:]+:)?registry\b/)}`;
}

async function askPip(): Promise<string> {
  const python = (...words: string[]): Promise<string> => outputOf(["python3", "-I", ...words]);
  const settings = await python("-m", "pip", "config", "list");
  const script =
    "from pip._internal.models.index import PyPI as i; print(i.simple_url, 'https://' + i.file_storage_domain)";
  const usual = /\.index-url=/.test(settings) ? "" : await python("-c", script);
  return `${usual}\n${linesOf(settings, /index-url=/).replaceAll("\\n", " ")}`;
}

/** The command that shows cargo's settings is not yet a stable one, and leaves out the defaults. */
async function askCargo(root: string): Promise<string> {
  const files = [".cargo/config", ".cargo/config.toml"].map((name) => join(root, name)).filter(existsSync);
  const words = ["cargo", "-Zunstable-options", ...files.flatMap((file) => ["--config", file]), "config", "get"];
  return linesOf(await outputOf(words, "/", { RUSTC_BOOTSTRAP: "1" }), /\.(registry|index) = |_INDEX=/);
}

/** cargo keeps each index that it has used under its host's name, and with it the address of the crates. */
function readCargoCache(): string {
  const directory = join(process.env.CARGO_HOME || join(homedir(), ".cargo"), "registry/index");
  return (existsSync(directory) ? readdirSync(directory) : [])
    .filter((name) => existsSync(join(directory, name, "config.json")))
    .map((name) => {
      const downloads = /"dl"\s*:\s*"[^"]*"/.exec(readFileSync(join(directory, name, "config.json"), "utf8"));
      return `https://${name.replace(/-[0-9a-f]+$/, "")} ${downloads ?? ""}`;
    })
    .join("\n");
}

/** A checksum database is a name, perhaps with a key, and then a URL unless that is the name. */
async function askGo(): Promise<string> {
  const [proxies, sums = ""] = (await outputOf(["go", "env", "GOPROXY", "GOSUMDB"])).split("\n");
  const [, name = "", url] = /^([^+ ]*)\S* *(\S+)?/.exec(sums)!;
  return `${proxies} ${url ?? (name.includes(".") ? `https://${name}` : "")}`;
}

async function askUv(root: string): Promise<string> {
  return linesOf(await outputOf(["uv", "lock", "--show-settings"], root), /^\s*"https?:/);
}

const managers: readonly Manager[] = [
  { name: "npm", signs: ["package.json"], ask: (root) => [askNpm(root)] },
  {
    name: "pnpm",
    signs: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
    ask: (root) => [
      outputOf(["pnpm", "config", "get", "registry"]),
      linesIn(root, "pnpm-workspace.yaml", /^\s*(registry|default|["']@[^/:]+(:registry)?["']):/),
    ],
  },
  {
    name: "yarn",
    signs: ["yarn.lock", ".yarnrc.yml"],
    ask: (root) => [
      // The first is the name in yarn 1.
      ...["registry", "npmRegistryServer"].map((key) => outputOf(["yarn", "config", "get", key])),
      linesIn(root, ".yarnrc", /^"?(@[^:]+:)?registry\b/),
      linesIn(root, ".yarnrc.yml", /\bnpmRegistryServer:/),
      linesIn(root, "yarn.lock", /^\s+resolved "/),
    ],
  },
  {
    name: "pip",
    signs: ["pyproject.toml", "requirements.txt", "setup.py", "Pipfile"],
    ask: (root) => [askPip(), linesIn(root, "requirements.txt", /^\s*(-i|--(extra-)?index-url)\b/)],
  },
  {
    name: "uv",
    signs: ["uv.lock", "uv.toml"],
    ask: (root) => [askUv(root), linesIn(root, "uv.lock", /\b(registry|url) = "/)],
  },
  { name: "cargo", signs: ["Cargo.toml"], ask: (root) => [askCargo(root), readCargoCache()] },
  { name: "go", signs: ["go.mod"], ask: () => [askGo()] },
];

/** Asks the package managers of a project where they get packages. */
export function askForHosts(root: string): Promise<Answer[]> {
  const used = managers.filter(({ signs }) => signs.some((sign) => existsSync(join(root, sign))));
  return Promise.all(
    used.map(async ({ name, ask }) => ({ manager: name, hosts: hostsIn((await Promise.all(ask(root))).join("\n")) })),
  );
}

/** Each is a `HOST:PORT`, and so without the password or token that its URL may have. */
function hostsIn(text: string): string[] {
  const urls = (text.match(/https?:\/\/[^\s"',|]+/g) ?? [])
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url));
  const hosts = urls.map(({ hostname, port, protocol }) => `${hostname}:${port || (protocol === "http:" ? 80 : 443)}`);
  return [...new Set(hosts)].filter((host) => !host.includes("*") && parseHostPattern(host));
}
