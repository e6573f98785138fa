import { attempt, defaultPath, type HostAccess, type Process, Refused, type Task } from "@x/kernel";

// biome-ignore format: a table
const injecting = new RegExp(`^(${[
  "LD_.*", "DYLD_.*", "GCONV_PATH", "GLIBC_TUNABLES", "LOCPATH", "NLSPATH", "OPENSSL_(CONF|ENGINES|MODULES)",
  "PATH", "ENV", "BASH_ENV", "BASH_FUNC_.*", "SHELLOPTS", "BASHOPTS", "PS4", "PROMPT_COMMAND", "ZDOTDIR", "SHELL",
  "PYTHON(PATH|HOME|STARTUP|USERBASE|BREAKPOINT|INSPECT|WARNINGS|PLATLIBDIR|PYCACHEPREFIX|EXECUTABLE)",
  "PYTEST_(PLUGINS|ADDOPTS)", "PYENV_(ROOT|HOOK_PATH)",
  "NODE_(OPTIONS|PATH|REPL_EXTERNAL_MODULE)",
  "(npm_config|NPM_CONFIG)_(?:node_options|NODE_OPTIONS|script_shell|SCRIPT_SHELL|git|GIT|userconfig|USERCONFIG)",
  "PERL(5?LIB|5OPT|5DB)", "RUBY(LIB|OPT)", "GEM_(HOME|PATH)", "LUA_(INIT|C?PATH).*", "PHPRC", "PHP_INI_SCAN_DIR",
  "CLASSPATH", "(_|JDK_)?JAVA_(TOOL_)?OPT(ION)?S", "DOTNET_STARTUP_HOOKS",
  "RUST(C|DOC)(_.*WRAPPER)?", "RUST(DOC)?FLAGS", "CARGO_(BUILD_RUST.*|ENCODED_RUST.*|TARGET_.*_(RUNNER|LINKER|RUSTFLAGS))",
  "GOFLAGS", "GOROOT", "GOENV", "MAKEFILES", "(GNU)?MAKEFLAGS", "TAR_OPTIONS", "RSYNC_RSH", "RIPGREP_CONFIG_PATH",
  "GIT_(SSH|SSH_COMMAND|PROXY_COMMAND|EXTERNAL_DIFF|EXEC_PATH|TEMPLATE_DIR|ALLOW_PROTOCOL)",
  "GIT_CONFIG(_(GLOBAL|SYSTEM|PARAMETERS|COUNT|KEY_.*|VALUE_.*))?",
  "(.*_|MAN)?(PAGER|EDITOR|BROWSER|ASKPASS)", "VISUAL", "LESS(OPEN|CLOSE)",
].join("|")})$`, "s");

/** `GIT_PAGER=cat` and `GIT_EDITOR=true` are how scripts keep a program from starting anything. */
export function injectsCode(name: string, value: string): boolean {
  if (/PAGER$/.test(name) && /^(cat)?$/.test(value)) return false;
  if (/(EDITOR|VISUAL)$/.test(name) && /^(true|false|:)$/.test(value)) return false;
  if (/^GIT_CONFIG_(GLOBAL|SYSTEM)$/.test(name) && value === "/dev/null") return false;
  return injecting.test(name);
}

/** The session's exported variables, less those that are withheld. `searchPath` is the host's choice of `PATH`. */
export function* chooseEnvironment(
  process: Process,
  access: HostAccess,
  searchPath: string,
): Task<Map<string, string>> {
  const env = new Map([["PATH", searchPath]]);
  const withheld: string[] = [];
  for (const [name, value] of process.env) {
    if (name === "PATH" && (value === defaultPath || value === searchPath)) continue;
    const effect = { kind: "env", name, program: process.name, injectsCode: injectsCode(name, value) } as const;
    const refused = access.foresee(effect)
      ? (yield* attempt(process.authorize(effect))) instanceof Refused
      : effect.injectsCode;
    if (refused) withheld.push(name);
    else env.set(name, name === "PATH" ? value.replace(defaultPath, () => searchPath) : value);
  }
  if (withheld.length > 0) {
    const advice = 'a rule of the permit that allows { "kind": "env", "name": … } would pass it on';
    yield* process.stderr.write(`nacre: withheld from ${process.name}: ${withheld.join(", ")}; ${advice}\n`);
  }
  return env;
}
