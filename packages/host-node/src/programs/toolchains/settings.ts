import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseIni } from "ini";
import { stringify as formatToml, parse as parseToml } from "smol-toml";
import { ifPossible } from "../../host-calls.ts";

export type Variables = Readonly<Record<string, string | undefined>>;
type Table = Record<string, unknown>;

/** Whoever started this process, and where their tools keep things. */
export interface Person {
  readonly env: Variables;
  readonly home: string;
  readonly configHome: string;
  readonly cargoHome: string;
}

// Each lists what is known to hold no secret. A key in a table is spelt with a slash.
const npmKeys =
  /^((@[^:]+:)?registry|strict-ssl|cafile|audit|fund|nodedir|ignore-scripts|save-(exact|prefix)|legacy-peer-deps|omit-lockfile-registry-resolved|(min|minimum)-release-age)$/;
const pipKeys = /^(global|install)\/((extra-)?index-url|trusted-host|cert)$/;
const uvKeys = /^((pip\/)?(extra-)?index-url|index\/(name|url|default|explicit)|native-tls)$/;
const cargoKeys = /^(source\/[^/]+\/(replace-with|registry)|registries\/[^/]+\/index|registry\/default|http\/cainfo)$/;
const goKeys = /^GO(PROXY|SUMDB|PRIVATE|NOPROXY|NOSUMDB)$/;
const registryVariables =
  /^(npm_config_registry|NPM_CONFIG_REGISTRY|(COREPACK_NPM|YARN)_REGISTRY|PIP_((EXTRA_)?INDEX_URL|TRUSTED_HOST)|UV_(DEFAULT_INDEX|INDEX|(EXTRA_)?INDEX_URL)|CARGO_REGISTRIES_\w+_INDEX)$/;
const authorityVariables =
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT|GIT_SSL_CAINFO|CARGO_HTTP_CAINFO)$/;

/** Where the person's tools get packages, without the credentials. A file that is missing or malformed says nothing. */
export class RegistrySettings {
  readonly npm: Table;
  readonly go: Table;
  readonly #pnpm: Table;
  readonly #pip: Table;
  readonly #uv: Table;
  readonly #cargo: Table;
  readonly #env: Variables;

  constructor({ env, home, configHome, cargoHome }: Person) {
    const pipFiles = ["/etc/pip.conf", join(home, ".pip/pip.conf"), join(configHome, "pip/pip.conf")];
    const pips = [...pipFiles, env.PIP_CONFIG_FILE ?? ""].map((file) => read(file, parsePipFile));
    const sectionOf = (name: string): Table => Object.assign({}, ...pips.map((table) => table[name]));
    this.#env = env;
    this.#pip = { global: sectionOf("global"), install: sectionOf("install") };
    this.#pnpm = read(join(configHome, "pnpm/rc"), parseIni);
    this.#uv = read(join(configHome, "uv/uv.toml"), parseToml);
    this.#cargo = { ...read(join(cargoHome, "config.toml"), parseToml), ...read(join(cargoHome, "config"), parseToml) };
    const npmFiles = [
      "/etc/npmrc",
      env.npm_config_globalconfig || env.NPM_CONFIG_GLOBALCONFIG || join(process.execPath, "../../etc/npmrc"),
      env.npm_config_userconfig || env.NPM_CONFIG_USERCONFIG || join(home, ".npmrc"),
    ];
    this.npm = Object.assign({}, ...npmFiles.map((file) => read(file, parseIni)));
    this.go = read(join(configHome, "go/env"), parseIni);
  }

  get pnpmStore(): unknown {
    return this.npm["store-dir"] ?? this.#pnpm["store-dir"];
  }

  /** The text of each file, by a relative path. `pnpm` holds more settings for that tool. */
  files(pnpm: Table): Record<string, string> {
    // A tool's look for a newer version of itself would put a question to the person.
    const npm = { ...select(this.npm, npmKeys), "update-notifier": false };
    const given = select(this.#pip, pipKeys);
    const pip = Object.entries({ ...given, global: { ...(given.global as Table), "disable-pip-version-check": true } });
    return {
      "etc/npmrc": formatLines(npm, JSON.stringify),
      "pnpm/rc": formatLines({ ...select(this.#pnpm, npmKeys), ...npm, ...pnpm }, JSON.stringify),
      "etc/pip.conf": pip.map(([name, section]) => `[${name}]\n${formatLines(section as Table, String)}`).join(""),
      "etc/uv/uv.toml": formatToml(select(this.#uv, uvKeys)),
      "etc/go.env": formatLines(select(this.go, goKeys), String),
      "cargo/config.toml": formatToml(select(this.#cargo, cargoKeys)),
    };
  }

  variables(): Record<string, string> {
    return Object.assign({}, ...[registryVariables, authorityVariables, goKeys].map((keys) => select(this.#env, keys)));
  }

  /** The certificates that the settings name. */
  authorities(): string[] {
    const named = [this.npm.cafile, (this.#pip.global as Table).cert, (this.#cargo.http as Table | undefined)?.cainfo];
    return [...named, ...Object.values(select(this.#env, authorityVariables))].filter(
      (path): path is string => typeof path === "string" && path.startsWith("/"),
    );
  }
}

function read(file: string, parse: (text: string) => Table): Table {
  return ifPossible(() => parse(new TextDecoder().decode(readFileSync(file)))) ?? {};
}

/** pip lets a value go on in indented lines, and takes a colon for an equals sign and an underscore for a dash. */
function parsePipFile(text: string): Table {
  const joined = text.replace(/\r?\n[ \t]+(?![\w-]+\s*=)(?=[^\s#;])/g, " ");
  return parseIni(joined.replace(/^\s*([\w-]+)\s*[:=]/gm, (_, key: string) => `${key.replaceAll("_", "-")}=`));
}

function formatLines(table: Table, spell: (value: unknown) => string): string {
  return Object.entries(table)
    .map(([key, value]) => `${key}=${typeof value === "string" ? spell(value) : value}\n`)
    .join("");
}

function select(table: Table, keys: RegExp, above = ""): Table {
  const clean = (value: unknown, key: string): unknown => {
    if (Array.isArray(value)) {
      const items = value.flatMap((item) => clean(item, key) ?? []);
      return items.length > 0 ? items : undefined;
    }
    if (typeof value === "object" && value !== null) {
      const inner = select(value as Table, keys, `${key}/`);
      return Object.keys(inner).length > 0 ? inner : undefined;
    }
    if (!keys.test(key)) return undefined;
    return typeof value === "string" ? anonymous(value) : (value ?? undefined);
  };
  const entries = Object.entries(table).map(([name, value]) => [name, clean(value, above + name)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Some registries take a token as a step of the path. It is told from a name by its run of mixed characters. */
const tokenInPath = /(?<=:\/\/[^\s,|]*\/)[\w-]*?(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}[\w-]*/gi;

/** URLs lose their names, passwords, tokens and queries. What might still hold one of those is dropped. */
function anonymous(value: string): string | undefined {
  const bare = value.replace(/(?<=:\/\/)[^\s/]*@/g, "");
  return /@|\$\{/.test(bare) ? undefined : bare.replace(/\?[^\s,|]*/g, "").replace(tokenInPath, "withheld");
}
