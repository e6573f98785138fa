import { textOf, type Value } from "./values.ts";

/** Programs and shells go by names in capitals, and by these few in small letters. */
const meaningful = /[A-Z]|^_$|^(histchars|auto_resume|argv|prompt|psvar|watch|\w*path|\w+_proxy)$/;

const settings: readonly (readonly [name: RegExp, value: RegExp])[] = [
  [/^(LANG|LC_[A-Z]+)$/, /^(C|POSIX|\w+\.(UTF-8|utf8))$/],
  [/^TZ$/, /^[\w+-]+(\/[\w+-]+)*$/],
  [/^(NO_COLOR|COLUMNS|GIT_OPTIONAL_LOCKS)$/, /^\d{1,4}$/],
  [/^(GIT_)?PAGER$/, /^(cat)?$/],
];

/** Whether no command acts otherwise, in what it touches or runs, for this variable's value. */
export function isInert(name: string, value: Value | undefined): boolean {
  const text = textOf(value);
  const isSetting = text !== undefined && settings.some(([names, values]) => names.test(name) && values.test(text));
  return isSetting || !meaningful.test(name);
}

/** Whether its value may be shown though the script has not set it. Any other may hold a secret. */
export function isPublic(name: string): boolean {
  return /^([?#$\d@*]+|HOME|PWD|OLDPWD|PATH|USER|SHELL|LANG|OSTYPE|RANDOM|REPLY|LINENO|PIPESTATUS|BASH_VERSION)$/.test(
    name,
  );
}

const steering = [
  /^(IFS|ENV|BASH.*|GLOBIGNORE|POSIXLY_CORRECT|SHELLOPTS|PS4|PROMPT_COMMAND|OPTIND|S?RANDOM|SECONDS|HISTCMD)$/,
  /^(HOME|SHELL|EDITOR|VISUAL|TMPDIR|\w*(PATH|PAGER|OPTIONS)|(GIT|LD|DYLD|XDG)_\w+|LESS\w*)$/,
];

/** Whether a shell or a utility is known to act on it, so that a value changes what later commands do. */
export function steersCommands(name: string): boolean {
  return steering.some((names) => names.test(name));
}
