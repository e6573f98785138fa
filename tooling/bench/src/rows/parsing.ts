import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { figure, type Report } from "../report.ts";
import { sum, timeInTurns } from "../statistics.ts";

type Parser = (text: string) => unknown;

function installedScripts(): string[] {
  const directory = "/usr/bin";
  return readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(directory, entry.name))
    .filter((path) => statSync(path).size < 500_000)
    .map((path) => readFileSync(path, "utf8"))
    .filter((text) => /^#! ?\/(?:usr\/)?bin\/(?:env )?(?:ba)?sh\b/.test(text));
}

function accepts(parse: Parser, text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

export async function parsing(): Promise<Report> {
  const modules = [await import("@x/parser"), await import("just-bash"), await import("unbash")];
  const parsers = modules.map(({ parse }): Parser => parse);
  const scripts = installedScripts().filter((text) => parsers.every((parse) => accepts(parse, text)));
  if (scripts.length === 0) throw new Error("/usr/bin holds no script to parse");

  const rounds = parsers.map((parse) => () => scripts.map((text) => parse(text)).length);
  await timeInTurns(3, rounds);
  const [ours, justBash, unbash] = (await timeInTurns(9, rounds)) as [number, number, number];
  const kilobytes = sum(scripts.map((text) => text.length)) / 1000;
  return {
    findings: [
      {
        subject: `Parsing ${scripts.length} real scripts (${figure(kilobytes)} KB)`,
        result: `${figure(ours)} ms: ${figure(justBash / ours)}× just-bash's speed, ${figure(unbash / ours)}× unbash's`,
        goal: "faster than just-bash",
        met: ours < justBash,
      },
    ],
  };
}
