// biome-ignore format: a table
export const setOptionNames = [
  "allexport", "braceexpand", "emacs", "errexit", "errtrace", "functrace", "hashall", "histexpand", "history",
  "ignoreeof", "interactive-comments", "keyword", "monitor", "noclobber", "noexec", "noglob", "nolog", "notify",
  "nounset", "onecmd", "physical", "pipefail", "posix", "privileged", "verbose", "vi", "xtrace",
] as const;

// biome-ignore format: a table
export const shoptNames = [
  "autocd", "assoc_expand_once", "cdable_vars", "cdspell", "checkhash", "checkjobs", "checkwinsize", "cmdhist",
  "compat31", "compat32", "compat40", "compat41", "compat42", "compat43", "compat44", "complete_fullquote",
  "direxpand", "dirspell", "dotglob", "execfail", "expand_aliases", "extdebug", "extglob", "extquote", "failglob",
  "force_fignore", "globasciiranges", "globskipdots", "globstar", "gnu_errfmt", "histappend", "histreedit",
  "histverify", "hostcomplete", "huponexit", "inherit_errexit", "interactive_comments", "lastpipe", "lithist",
  "localvar_inherit", "localvar_unset", "login_shell", "mailwarn", "no_empty_cmd_completion", "nocaseglob",
  "nocasematch", "noexpand_translation", "nullglob", "patsub_replacement", "progcomp", "progcomp_alias", "promptvars",
  "restricted_shell", "shift_verbose", "sourcepath", "varredir_close", "xpg_echo",
] as const;

type SetOptionName = (typeof setOptionNames)[number];
export type OptionName = SetOptionName | (typeof shoptNames)[number];
export type Options = Readonly<Record<OptionName, boolean>>;

/** The one-letter forms, in the order of `$-`. */
// biome-ignore format: a table
export const optionLetters: ReadonlyMap<string, SetOptionName> = new Map([
  ["a", "allexport"], ["b", "notify"], ["e", "errexit"], ["f", "noglob"], ["h", "hashall"], ["k", "keyword"],
  ["m", "monitor"], ["n", "noexec"], ["p", "privileged"], ["t", "onecmd"], ["u", "nounset"], ["v", "verbose"],
  ["x", "xtrace"], ["B", "braceexpand"], ["C", "noclobber"], ["E", "errtrace"], ["H", "histexpand"],
  ["P", "physical"], ["T", "functrace"],
]);

// biome-ignore format: a table
const onByDefault: readonly OptionName[] = [
  "braceexpand", "hashall", "interactive-comments", "checkwinsize", "cmdhist", "complete_fullquote", "extquote",
  "force_fignore", "globasciiranges", "globskipdots", "hostcomplete", "interactive_comments", "patsub_replacement",
  "progcomp", "promptvars", "sourcepath",
];

/** Parsing JSON gives an object with a fixed layout, which is quick to read and to copy; adding keys one by one does not. */
export const defaultOptions: Options = JSON.parse(
  JSON.stringify(
    Object.fromEntries([...setOptionNames, ...shoptNames].map((name) => [name, onByDefault.includes(name)])),
  ),
);

/** What `bash -i` turns on. */
export const interactiveOptions: Partial<Options> = {
  expand_aliases: true,
  history: true,
  histexpand: true,
  emacs: true,
};

/** The value of `SHELLOPTS` or `BASHOPTS`. */
export function enabledOptions(options: Options, names: readonly OptionName[]): string {
  return names.filter((name) => options[name]).join(":");
}

/** `test -o` */
export function isOptionSet(options: Options, name: string): boolean {
  return setOptionNames.some((known) => known === name && options[known]);
}

/** Whether `set -o` or `shopt` has an option of this name. */
export function isOptionName(name: string): name is OptionName {
  return Object.hasOwn(defaultOptions, name);
}
