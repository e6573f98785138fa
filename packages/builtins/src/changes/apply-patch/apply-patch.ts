import { attempt, type Budget, type Process, type Task } from "@x/kernel";
import { defineUtility, Failure, openInput, readText, splitIntoLines, UsageFailure } from "@x/utility";
import { readSections, type Section } from "./read-sections.ts";
import { nothingChanged, Transaction } from "./transaction.ts";
import { update, withoutEnd } from "./update.ts";

export const apply_patch = defineUtility({
  name: "apply_patch",
  summary: "apply a patch in the format of OpenAI's models, wholly or not at all",
  usage: "[PATCH]",
  usageStatus: 2,
  options: {},
  *run(process, _, [operand, extra]) {
    const text = operand ?? (yield* readText(process, yield* openInput(process, "-")));
    if (extra !== undefined || text === "") throw new UsageFailure("expected one patch, as the argument or as input");
    const transaction = new Transaction(process);
    const sections = yield* planAll(process, text, transaction);
    yield* transaction.commit();
    const listed = (kind: Section["kind"], letter: string): string[] =>
      sections.filter((section) => section.kind === kind).map((section) => `${letter} ${finalPathOf(section)}\n`);
    const lines = [...listed("Add", "A"), ...listed("Update", "M"), ...listed("Delete", "D")];
    yield* process.stdout.write(`Success. Updated the following files:\n${lines.join("")}`);
    return 0;
  },
});

function* planAll(process: Process, text: string, transaction: Transaction): Task<Section[]> {
  process.budget.require("maxArgumentSize", text.length);
  try {
    const sections = readSections((yield* splitIntoLines(text, process.budget)).map(withoutEnd));
    for (const section of sections) {
      const error = yield* attempt(plan(section, transaction, process.budget));
      if (error) throw new Failure(`${section.path}: ${error.message}`);
    }
    return sections;
  } catch (error) {
    throw error instanceof Failure ? new Failure(`${error.message}\n${nothingChanged}`) : error;
  }
}

function* plan(section: Section, transaction: Transaction, budget: Budget): Task<void> {
  const { path } = section;
  if (section.kind === "Delete") return yield* transaction.plan({ path });
  if (section.kind === "Add")
    return yield* transaction.plan({ path, text: section.lines.map((line) => `${line}\n`).join("") });
  const { text, mode } = yield* transaction.read(path);
  if (section.chunks.length > 0 && text.includes("\0")) throw new Failure(`${path} is binary, or in UTF-16`);
  const target = finalPathOf(section);
  yield* transaction.plan({ path: target, text: yield* update(text, section.chunks, path, budget), mode });
  if ((yield* transaction.identify(target)) === (yield* transaction.identify(path))) return;
  if (yield* transaction.areOneEntry(path, target))
    throw new Failure(`${path} and ${target} are one file here; use mv`);
  yield* transaction.plan({ path });
}

function finalPathOf(section: Section): string {
  return (section.kind === "Update" && section.moveTo) || section.path;
}
