import type { Bench } from "../bench.ts";
import type { Report } from "../report.ts";
import { alone } from "./alone.ts";
import { againstBashkit } from "./bashkit.ts";
import { bundles } from "./bundles.ts";
import { parsing } from "./parsing.ts";
import { everyGitSubcommand, oneShot, throughMcp } from "./repositories.ts";
import { scale, streaming } from "./scale.ts";
import { againstBash, againstJustBash, permit } from "./speed.ts";
import { shells, startUp } from "./start.ts";
import { store } from "./store.ts";
import { undo } from "./undo.ts";

type Row = (bench: Bench) => Report | Promise<Report>;

export const rows: ReadonlyMap<string, Row> = new Map<string, Row>([
  ["repository", throughMcp],
  ["one-shot", oneShot],
  ["git", everyGitSubcommand],
  ["calls", (bench) => againstBash(bench, "calls")],
  ["language", (bench) => againstBash(bench, "language")],
  ["tools", (bench) => againstBash(bench, "tools")],
  ["mixed", (bench) => againstBash(bench, "mixed")],
  ["disk", (bench) => againstBash(bench, "disk")],
  ["store", store],
  ["utilities", (bench) => againstBash(bench, "utilities")],
  ["small", (bench) => againstBash(bench, "small")],
  ["alone", alone],
  ["bashkit", againstBashkit],
  ["just-bash", againstJustBash],
  ["shells", shells],
  ["start-up", startUp],
  ["permit", permit],
  ["scale", scale],
  ["streaming", streaming],
  ["undo", undo],
  ["bundles", bundles],
  ["parsing", parsing],
]);
