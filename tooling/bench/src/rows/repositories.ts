import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { Comparison } from "../comparison.ts";
import { type Finding, figure, type Report } from "../report.ts";
import { cloneOf, projects, realGit } from "../repositories/clones.ts";
import {
  type Front,
  mcpServer,
  nodeSpawningBash,
  type Place,
  spawnedBash,
  spawnedNacre,
} from "../repositories/fronts.ts";
import { type Result, race } from "../repositories/race.ts";
import { samplesOf } from "../repositories/samples.ts";
import { type Chore, everyday, gitSubcommands } from "../workloads/everyday.ts";

type Pair = readonly [nacre: Result, bash: Result];
type Measure = (name: string, place: Place) => Promise<{ pairs: Pair[]; findings: Finding[] }>;

const headings = ["Repository", "Workload", "nacre's first, ms", "nacre, ms", "bash, ms", "Ratio"];

async function inEachRepository(bench: Bench, measure: Measure): Promise<Report> {
  const { repositories, clones, flags } = bench.settings;
  const findings: Finding[] = [];
  const details = [headings];
  for (const name of repositories) {
    const home = mkdtempSync(join(tmpdir(), "nacre-bench-"));
    try {
      const found = await measure(name, { cwd: cloneOf(name, clones), home, flags, nodeFlags: bench.nodeFlags });
      if (found.pairs.length === 0) continue;
      findings.push(...found.findings);
      const [, ...lines] = new Comparison(found.pairs).table("nacre", "bash");
      details.push(
        ...lines.map(([chore, ...rest], at) => [name, chore!, figure(found.pairs[at]![0].firstMs), ...rest]),
      );
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  }
  return { findings, details };
}

/** `--only` names chores, or their kinds. */
function chosenChores(only: readonly string[]): [string, Chore][] {
  return Object.entries(everyday).flatMap(([kind, chores]) =>
    Object.entries(chores).filter(([name]) => only.length === 0 || only.includes(name) || only.includes(kind)),
  );
}

async function raceEveryday(bench: Bench, name: string, place: Place, fronts: Front[], calls: number): Promise<Pair[]> {
  const samples = samplesOf(place.cwd, projects[name]!.extension, calls);
  const pairs: Pair[] = [];
  for (const chore of chosenChores(bench.settings.only)) {
    const [ours, theirs] = await race(fronts, chore, samples);
    pairs.push([ours!, theirs!]);
  }
  for (const front of fronts) await front.close?.();
  return pairs;
}

function judge(subject: string, pairs: readonly Pair[], goal: Parameters<Comparison["judge"]>[1]): Finding[] {
  return pairs.length === 0 ? [] : [new Comparison(pairs).judge(subject, goal)];
}

function label(name: string): string {
  return projects[name]!.isHeldOut ? `${name} (held out)` : name;
}

/** Everyday work through one `nacre mcp`, against spawning bash for each call. */
export function throughMcp(bench: Bench): Promise<Report> {
  return inEachRepository(bench, async (name, place) => {
    const pairs = await raceEveryday(bench, name, place, [await mcpServer(place), spawnedBash(place)], 8);
    const searches = pairs.filter(([{ name }]) => name in everyday.ripgrep);
    const findings = [
      ...judge(`Everyday work through MCP in ${label(name)}`, pairs, { mean: 1.5, lowest: 0.33 }),
      ...judge("Of that, `rg` against ripgrep", searches, { mean: 2 }),
    ];
    return { pairs, findings };
  });
}

/** The same work, with a new `nacre -c` for each call, against a new Node that spawns bash. */
export function oneShot(bench: Bench): Promise<Report> {
  return inEachRepository(bench, async (name, place) => {
    const pairs = await raceEveryday(bench, name, place, [spawnedNacre(place), nodeSpawningBash(place)], 4);
    return { pairs, findings: judge(`One \`nacre -c\` for each call in ${label(name)}`, pairs, { mean: 0.5 }) };
  });
}

/** Each subcommand's first use through MCP. Both sides get a clone of their own to change. */
export function everyGitSubcommand(bench: Bench): Promise<Report> {
  return inEachRepository(bench, async (name, place) => {
    const [ourPlace, theirPlace] = ["nacre", "bash"].map((side) => {
      realGit(place.home, "clone", "--quiet", place.cwd, side);
      return { ...place, cwd: join(place.home, side) };
    });
    const samples = samplesOf(place.cwd, projects[name]!.extension, 1);
    const nacre = await mcpServer(ourPlace!);
    const pairs: Pair[] = [];
    for (const chore of Object.entries(gitSubcommands)) {
      const [ours, theirs] = await race([nacre, spawnedBash(theirPlace!)], chore, samples);
      pairs.push([ours!, theirs!]);
    }
    const known = (await nacre.run("git --help")).match(/(?<=^ +)[a-z-]+/gm) ?? [];
    await nacre.close?.();
    const untimed = known.filter((subcommand) => !(subcommand in gitSubcommands));
    const findings = judge(`Each git subcommand once in ${label(name)}`, pairs, {}).map((finding) =>
      untimed.length === 0 ? finding : { ...finding, result: `${finding.result}; not timed: ${untimed}`, met: false },
    );
    return { pairs, findings };
  });
}
