import { Failure, type GivenOption } from "@x/utility";

/** The globs of each type, as ripgrep 13 has them. */
const builtIn = {
  asm: "*.S *.asm *.s",
  awk: "*.awk",
  bazel: "*.BUILD *.bazel *.bazelrc *.bzl BUILD WORKSPACE",
  c: "*.[chH] *.[chH].in *.cats",
  clojure: "*.clj *.cljc *.cljs *.cljx",
  cmake: "*.cmake CMakeLists.txt",
  config: "*.cfg *.conf *.config *.ini",
  cpp: "*.[ChH] *.[ChH].in *.[ch]pp *.[ch]pp.in *.[ch]xx *.[ch]xx.in *.cc *.cc.in *.hh *.hh.in *.inl",
  cs: "*.cs",
  csharp: "*.cs",
  css: "*.css *.scss",
  csv: "*.csv",
  cython: "*.pxd *.pxi *.pyx",
  dart: "*.dart",
  diff: "*.diff *.patch",
  docker: "*Dockerfile*",
  elixir: "*.eex *.ex *.exs",
  elm: "*.elm",
  erlang: "*.erl *.hrl",
  fish: "*.fish",
  fortran: "*.F *.F77 *.F90 *.F95 *.f *.f77 *.f90 *.f95 *.pfo",
  go: "*.go",
  gradle: "*.gradle",
  groovy: "*.gradle *.groovy",
  h: "*.h *.hpp",
  haskell: "*.c2hs *.cpphs *.hs *.hsc *.lhs",
  html: "*.ejs *.htm *.html",
  java: "*.java *.jsp *.jspx *.properties",
  jinja: "*.j2 *.jinja *.jinja2",
  js: "*.js *.jsx *.vue",
  json: "*.json composer.lock",
  jsonl: "*.jsonl",
  julia: "*.jl",
  jupyter: "*.ipynb *.jpynb",
  kotlin: "*.kt *.kts",
  less: "*.less",
  lisp: "*.el *.jl *.lisp *.lsp *.sc *.scm",
  lock: "*.lock package-lock.json",
  log: "*.log",
  lua: "*.lua",
  make: "*.mak *.mk [Gg][Nn][Uu]makefile [Gg][Nn][Uu]makefile.am [Gg][Nn][Uu]makefile.in [Mm]akefile [Mm]akefile.am [Mm]akefile.in",
  markdown: "*.markdown *.md *.mdown *.mkdn",
  matlab: "*.m",
  md: "*.markdown *.md *.mdown *.mkdn",
  nim: "*.nim *.nimble *.nimf *.nims",
  nix: "*.nix",
  objc: "*.h *.m",
  ocaml: "*.ml *.mli *.mll *.mly",
  org: "*.org *.org_archive",
  perl: "*.PL *.perl *.pl *.plh *.plx *.pm *.t",
  php: "*.php *.php3 *.php4 *.php5 *.phtml",
  protobuf: "*.proto",
  ps: "*.cdxml *.ps1 *.ps1xml *.psd1 *.psm1",
  py: "*.py",
  r: "*.R *.Rmd *.Rnw *.r",
  readme: "*README README*",
  rst: "*.rst",
  ruby: "*.gemspec *.rb *.rbw .irbrc Gemfile Rakefile config.ru",
  rust: "*.rs",
  sass: "*.sass *.scss",
  scala: "*.sbt *.scala",
  sh: "*.bash *.bashrc *.csh *.cshrc *.ksh *.kshrc *.sh *.tcsh *.zsh .bash_login .bash_logout .bash_profile .bashrc .cshrc .kshrc .login .logout .profile .tcshrc .zlogin .zlogout .zprofile .zshenv .zshrc bash_login bash_logout bash_profile bashrc profile zlogin zlogout zprofile zshenv zshrc",
  sql: "*.psql *.sql",
  svg: "*.svg",
  swift: "*.swift",
  tex: "*.bib *.cls *.dtx *.ins *.ltx *.sty *.tex",
  tf: "*.tf",
  toml: "*.toml Cargo.lock",
  ts: "*.ts *.tsx",
  txt: "*.txt",
  vim: "*.vim",
  xml: "*.dtd *.rng *.sch *.xhtml *.xjb *.xml *.xml.dist *.xsd *.xsl *.xslt",
  yaml: "*.yaml *.yml",
  zig: "*.zig",
  zsh: "*.zsh .zlogin .zlogout .zprofile .zshenv .zshrc zlogin zlogout zprofile zshenv zshrc",
};

/** The types, after `--type-add` and `--type-clear`. */
export function defineTypes(given: readonly GivenOption[]): Map<string, string[]> {
  const types = new Map(Object.entries(builtIn).map(([name, globs]) => [name, globs.split(" ")]));
  for (const { key, argument = "" } of given) if (key === "clearedTypes") types.delete(argument);
  for (const { key, argument = "" } of given) {
    if (key !== "addedTypes") continue;
    const [, name, includes, rest] = /^([\p{L}\p{N}]+):(include:)?(.+)$/su.exec(argument) ?? [];
    if (!name || !rest) throw new Failure("invalid definition (format is type:glob, e.g., html:*.html)");
    const globs = includes ? rest.split(",").flatMap((each) => globsOf(types, each)) : [rest];
    types.set(name, [...new Set([...(types.get(name) ?? []), ...globs])].sort());
  }
  return types;
}

export function globsOf(types: ReadonlyMap<string, string[]>, name: string): string[] {
  const globs = name === "all" ? [...types.values()].flat() : types.get(name);
  if (!globs) throw new Failure(`unrecognized file type: ${name}`);
  return globs;
}
