import type { ParameterKind } from "../declare/parameters.ts";
import { ToolError } from "../tool-error.ts";

/** What each kind of identifier may not hold. Letters of any script are fine. */
const forbidden: Partial<Record<ParameterKind, RegExp>> = {
  name: /[^\p{L}\p{M}\p{N}_@%+=:,./-]/u,
  revision: /[^\p{L}\p{M}\p{N}_@%+=,./~^-]|^[~+]/u,
  requirement: /[^\p{L}\p{M}\p{N}_@%+=:,./~^<>!*[\]-]|^[~<>!]/u,
};

export function checkWord(kind: ParameterKind, word: string): void {
  if (word.includes("\0")) throw new ToolError("a NUL character cannot be passed to a command");
  const pattern = forbidden[kind];
  if (!pattern) return;
  if (word.startsWith("-")) refuseDash(word);
  const character = pattern.exec(word)?.[0];
  if (character === undefined) return;
  throw new ToolError(`${JSON.stringify(word)} cannot hold ${JSON.stringify(character)} there; give one plain ${kind}`);
}

export function refuseDash(word: string): never {
  throw new ToolError(`${JSON.stringify(word)} starts with a dash and would be read as an option`);
}

/** Variables that make a program load or start other code, or change which program or configuration it finds. */
const dangerous = new RegExp(
  `^(?:${[
    "(?:LD|DYLD|GIT|BASH|SSH|DOCKER|COMPOSE|XDG|RUSTUP|NPM_CONFIG|PIP|UV|CGO|CARGO_(?:BUILD|TARGET|ALIAS|REGISTR[A-Z]+))_.*",
    "PATH|HOME|SHELL|ENV|IFS|CDPATH|PS4|PROMPT_COMMAND|SHELLOPTS|BASHOPTS|GCONV_PATH|LOCPATH",
    ".*(?:PAGER|EDITOR|ASKPASS|_PROXY)|VISUAL|BROWSER|LESSOPEN|LESSCLOSE",
    "PYTHON(?:PATH|HOME|STARTUP|USERBASE|INSPECT|BREAKPOINT|WARNINGS)|PYTEST_(?:ADDOPTS|PLUGINS)",
    "NODE_(?:OPTIONS|PATH|EXTRA_CA_CERTS|TLS_REJECT_UNAUTHORIZED|REPL_EXTERNAL_MODULE)",
    "PERL5?(?:LIB|OPT|DB)|RUBY(?:LIB|OPT)|_?JAVA_(?:TOOL_)?OPTIONS|CLASSPATH",
    "RUSTC(?:_.*WRAPPER)?|RUSTDOC|RUSTFMT|(?:CARGO_ENCODED_)?RUST(?:DOC)?FLAGS|CARGO(?:_HOME)?|CC|CXX|LD|AR",
    "GO(?:FLAGS|ROOT|ENV|PROXY|TOOLCHAIN|CACHEPROG|AUTH)",
  ].join("|")})$`,
  "i",
);

/** These look like members of a dangerous family, but hold only data. */
const harmless = /^(?:GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL|DATE)|CGO_ENABLED)$/;

export function checkVariable(name: string, value: string): void {
  if (!/^[A-Za-z_]\w*$/.test(name)) throw new ToolError(`${JSON.stringify(name)} is not the name of a variable`);
  if (dangerous.test(name) && !harmless.test(name))
    throw new ToolError(`${name} can make a program run other code, so it cannot be set; leave it out`);
  checkWord("text", value);
}
