import type { Budget } from "@x/kernel";
import { compileGlob, escapeGlob } from "@x/pattern";

/** What the condition of an `includeIf` can ask about. */
interface Circumstances {
  /** Each path by which the git directory is known. */
  readonly gitDirectories: readonly string[];
  /** The text of its `HEAD`. */
  readonly head: string;
  /** The settings in the repository's own file. */
  readonly settings: readonly { readonly key?: string | undefined; readonly value: string }[];
  readonly home: string;
  /** Where the file with the condition lies. */
  readonly directory: string;
}

/** Whether the condition of an `includeIf` is met. As in git, an unknown one never is. */
export function isMet(condition: string, circumstances: Circumstances, budget: Budget): boolean {
  const { gitDirectories, head, settings, home, directory } = circumstances;
  const [, kind, written = ""] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)$/s.exec(condition) ?? [];
  if (kind === undefined) return false;
  const fold = (text: string): string => (kind === "gitdir/i" ? text.toLowerCase() : text);
  const matches = (glob: string, text: string): boolean =>
    compileGlob(fold(glob), { pathname: true }).matches(fold(text), budget);
  if (kind.startsWith("hasconfig"))
    return settings.some(({ key = "", value }) => /^remote\..+\.url$/.test(key) && matches(written, value));
  const pattern = written.replace(/\/$/, "/**");
  if (kind === "onbranch") {
    const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
    return branch !== undefined && matches(pattern, branch);
  }
  const glob = pattern.replace(/^[~.](?=\/)|^(?!\/)/, (start) =>
    start === "" ? "**/" : escapeGlob(start === "~" ? home : directory),
  );
  return gitDirectories.some((path) => matches(glob, path));
}
