import { type Process, parentOf, type Task } from "@x/kernel";
import { compileGlob, escapeGlob } from "@x/pattern";
import { parseConfig } from "./config-format.ts";
import type { GitDirectories } from "./location.ts";
import { readOptional } from "./storage.ts";

/** Whether the condition of an `includeIf` in `file` is met. As in git, an unknown one never is. */
export function* isMet(
  { files, env, budget }: Process,
  { gitDirectory, commonDirectory }: GitDirectories,
  condition: string,
  file: string,
): Task<boolean> {
  const [, kind, written = ""] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)$/s.exec(condition) ?? [];
  if (kind === undefined) return false;
  const fold = (text: string): string => (kind === "gitdir/i" ? text.toLowerCase() : text);
  const matches = (glob: string, text: string): boolean =>
    compileGlob(fold(glob), { pathname: true }).matches(fold(text), budget);
  if (kind.startsWith("hasconfig")) {
    const shared = `${commonDirectory}/config`;
    const items = parseConfig((yield* readOptional(files, shared)) ?? "", shared);
    return items.some(({ key = "", value }) => /^remote\..+\.url$/.test(key) && matches(written, value));
  }
  const pattern = written.replace(/\/$/, "/**");
  if (kind === "onbranch") {
    const branch = (yield* readOptional(files, `${gitDirectory}/HEAD`))?.match(/^ref: refs\/heads\/(.+)/)?.[1];
    return branch !== undefined && matches(pattern, branch);
  }
  const glob = pattern.replace(/^[~.](?=\/)|^(?!\/)/, (start) =>
    start === "" ? "**/" : escapeGlob(start === "~" ? (env.get("HOME") ?? "") : parentOf(file)),
  );
  return matches(glob, gitDirectory) || matches(glob, yield* files.realPath(gitDirectory));
}
