import type { IFileSystem } from "@x/compat";
import { MountedFileSystem, StoreFileSystem } from "@x/fs";
import { createShell } from "@x/shell";
import type { Bench } from "../bench.ts";
import { figure, type Report } from "../report.ts";
import { timed } from "../statistics.ts";
import { documentCount, Line, makeDocuments, slowed, slowStore, storeScripts } from "../workloads/slow-store.ts";

type Start = (
  documents: Record<string, string>,
  line: Line,
) => Promise<(script: string) => Promise<{ stdout: string }>>;

/** just-bash would take a minute or more over some of the scripts. */
const patienceMs = 10_000;

const onStore =
  (listsSizes: boolean): Start =>
  async (documents, line) => {
    const store = new StoreFileSystem(slowStore(documents, line, listsSizes));
    const shell = createShell({ fs: new MountedFileSystem({ "/store": store }), cwd: "/store/docs" });
    return (script) => shell.run(script);
  };

const onJustBashFiles =
  (isNacre: boolean): Start =>
  async (documents, line) => {
    const { Bash, InMemoryFs } = await import("just-bash");
    const compatible = await import("@x/compat");
    const options = { fs: slowed(new InMemoryFs(documents), line), cwd: "/docs" };
    const shell = isNacre
      ? new compatible.Bash({ ...options, fs: options.fs as unknown as IFileSystem })
      : new Bash(options);
    return (script) => shell.exec(script);
  };

const contestants: Readonly<Record<string, Start>> = {
  "Store with sizes": onStore(true),
  "Store without": onStore(false),
  "`@x/compat`": onJustBashFiles(true),
  "just-bash": onJustBashFiles(false),
};

interface Result {
  readonly ms: number;
  readonly callsPerFile: number;
  readonly mostUnderWay: number;
  /** Unset if it was given up. */
  readonly stdout: string | undefined;
}

async function measure(start: Start, script: string): Promise<Result> {
  const line = new Line(patienceMs);
  const run = await start(makeDocuments(), line);
  let stdout: string | undefined;
  const running = async (): Promise<void> => {
    const result = await run(script);
    if (!line.isCut) stdout = result.stdout;
  };
  const ms = await timed(running);
  return { ms, callsPerFile: line.calls / documentCount, mostUnderWay: line.mostUnderWay, stdout };
}

function describe({ ms, callsPerFile, mostUnderWay, stdout }: Result): string {
  if (stdout === undefined) return `over ${patienceMs / 1000} s`;
  return `${figure(ms / 1000)} s; ${figure(callsPerFile)}; ${mostUnderWay}`;
}

export async function store({ settings: { only } }: Bench): Promise<Report> {
  const scripts = Object.entries(storeScripts).filter(([name]) => only.length === 0 || only.includes(name));
  const table = new Map<string, Result[]>();
  for (const [name, script] of scripts) {
    const results: Result[] = [];
    for (const start of Object.values(contestants)) results.push(await measure(start, script));
    table.set(name, results);
  }
  const rows = [...table.values()];
  const agree = rows.every(
    ([own, ...others]) => own!.stdout && others.every(({ stdout = own!.stdout }) => stdout === own!.stdout),
  );
  const calls = Math.max(...rows.map(([own]) => own!.callsPerFile));
  const lowest = Math.min(...rows.map((results) => results.at(-1)!.ms / results[0]!.ms));
  const isOverlapped = rows.every(([own]) => own!.callsPerFile < 0.5 || own!.mostUnderWay >= 32);
  const finding = {
    subject: "2,000 documents in a store that takes 20 ms a call",
    result: agree ? `at most ${figure(calls)} calls a file; lowest ${figure(lowest)}× just-bash` : "output differs",
    goal: "about one call a file, 32 under way; faster than just-bash",
    met: agree && calls < 1.2 && lowest > 1 && isOverlapped,
  };
  const headings = ["Time; calls a file; most under way", ...Object.keys(contestants)];
  return {
    findings: [finding],
    details: [headings, ...[...table].map(([name, results]) => [name, ...results.map(describe)])],
  };
}
