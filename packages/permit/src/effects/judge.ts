import type { FileEffect } from "@x/kernel";
import type { Asker } from "../matching/matchers.ts";
import type { Entry } from "../matching/rule-index.ts";
import { deny, type Permit } from "../permit.ts";
import type { Judgement } from "../static/check-script.ts";
import type { Disk, Foreseen, ForeseenFile } from "./scene.ts";

type NamedAsker = Asker & { readonly name: string };

const allowed: Judgement = { action: "allow" };
const severity = ["allow", "unknown", "ask", "deny"];

/** The first of the strictest. Of those that are unknown, one that can say why comes first. */
export function strictest(judgements: readonly Judgement[]): Judgement {
  const weight = ({ action, why }: Judgement): number => severity.indexOf(action) + (why ? 0.5 : 0);
  return judgements.reduce((one, other) => (weight(other) > weight(one) ? other : one), judgements[0] ?? allowed);
}

export function judgeEffect(permit: Permit, foreseen: Foreseen, asker: NamedAsker, disk: Disk | undefined): Judgement {
  if (foreseen.kind === "file") return judgeFile(permit, foreseen, asker, disk);
  const canRefuse =
    permit.policy.default !== "allow" || permit.index.entries.some(({ rule }) => rule.action !== "allow");
  return foreseen.kind === "doubt" && canRefuse ? { action: "unknown", why: foreseen.why } : allowed;
}

function judgeFile(permit: Permit, file: ForeseenFile, asker: NamedAsker, disk: Disk | undefined): Judgement {
  const { path, written, beneath } = file;
  const access = file.access === "write" ? "write" : "read";
  const mayBeDirectory = path === undefined || (disk?.isDirectory(path) ?? true);
  // The gate is not asked about the attributes of a file.
  if (file.access === "list" && !mayBeDirectory) return allowed;
  const effect: FileEffect = {
    kind: "file",
    access,
    operation: file.access === "list" ? "list" : "open",
    path: path ?? written,
  };
  const verdict = path === undefined ? onAnyPath(permit, access) : permit.judge(effect, asker);
  if (!verdict) return { action: "unknown", why: `only a run can tell which file ${written} is` };
  if (verdict.action === "deny") return { ...verdict, denial: deny(effect, asker, verdict) };
  if (verdict.action === "ask") return verdict;
  // A search passes over what it may not read, but a write there is refused.
  const isDivided = access === "write" && beneath && mayBeDirectory && permit.divides(path!, asker, access);
  return isDivided ? { action: "unknown", why: `only a run can tell what changes under ${written}` } : allowed;
}

/** What holds for every path alike, if anything does. Where some are denied and the rest ask, that is to ask. */
function onAnyPath(permit: Permit, access: FileEffect["access"]): ReturnType<Permit["judge"]> | undefined {
  const met: Entry[] = [];
  for (const entry of permit.index.entries) {
    const { action, match } = entry.rule;
    const isIdle = action === "allow" && permit.policy.rulesets[entry.layer]!.restrictive;
    if (match.kind !== "path" || match.access !== access || isIdle) continue;
    met.push(entry);
    if (match.when || !/^\/?\*\*$/.test(match.glob)) continue;
    if (met.some(({ rule }) => (rule.action === "allow") !== (action === "allow"))) return undefined;
    const { rule, source } = met.findLast((one) => one.rule.action === "ask") ?? entry;
    return { action: rule.action, rule, source };
  }
  return met.every(({ rule }) => rule.action === "allow") ? { action: "allow", source: "default" } : undefined;
}
