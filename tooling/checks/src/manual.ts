import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Page {
  /** From the root of the workspace. */
  readonly path: string;
  readonly text: string;
}

/** A fenced block of TypeScript or JavaScript. */
export interface Sample {
  /** Its page and line. */
  readonly place: string;
  readonly language: "ts" | "js";
  readonly code: string;
  /** False for one with a mark, such as `js browser`, that says what it needs. It is only type-checked. */
  readonly runs: boolean;
  /** What it must print, if a block marked `output` comes next. */
  readonly output: string | undefined;
}

const fence = /^(`{3,})([^\n]*)\n(.*?)^\1$/gms;

export function readPages(root: string): Page[] {
  const listing = ["ls-files", "--cached", "--others", "--exclude-standard", "*.md", ":!*.api.md"];
  const paths = execFileSync("git", listing, { cwd: root, encoding: "utf8" }).split("\n");
  return paths
    .filter((path) => path !== "" && existsSync(join(root, path)))
    .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
}

export function samplesOf({ path, text }: Page): Sample[] {
  const blocks = [...text.matchAll(fence)].map((match) => ({
    words: match[2]!.split(" "),
    code: match[3]!,
    line: text.slice(0, match.index).split("\n").length,
  }));
  return blocks.flatMap(({ words: [language, mark], code, line }, index) => {
    if (language !== "ts" && language !== "js") return [];
    const next = blocks[index + 1];
    const output = next?.words[1] === "output" ? next.code : undefined;
    return { place: `${path}:${line}`, language, code, runs: mark === undefined, output };
  });
}

/** Links to a file or a heading of the workspace that is not there. */
export function brokenLinks(root: string, { path, text }: Page): string[] {
  const prose = text.replace(fence, "").replace(/`[^`\n]*`/g, "code");
  return [...prose.matchAll(/\]\(([^):]+)\)/g)].flatMap(([, link]) => {
    const [file, anchor] = link!.split("#");
    const target = join(root, file ? join(dirname(path), file) : path);
    const found = existsSync(target) && (!anchor || anchorsOf(readFileSync(target, "utf8")).includes(anchor));
    return found ? [] : `${path}: the link to ${link} leads nowhere`;
  });
}

/** Mentions of pnpm at any version but `pinned`, as in `pnpm@10.1.0`. Another would have to switch to it, which can fail. */
export function unpinnedPnpm(pinned: string, { path, text }: Page): string[] {
  const mentions = text.match(/\bpnpm@[\w.^~-]*\w|(?<=\bnpx (?:-y )?)pnpm(?= )/g) ?? [];
  return mentions.filter((mention) => mention !== pinned).map((mention) => `${path}: ${mention} should be ${pinned}`);
}

function anchorsOf(text: string): string[] {
  const headings = [...text.replace(fence, "").matchAll(/^#+ (.*)$/gm)];
  return headings.map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}
