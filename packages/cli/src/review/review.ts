import { setTimeout as sleep } from "node:timers/promises";
import { counted } from "@x/review/listing";
import { shellWord } from "@x/workspace/internal";
import { findQuestions, findStagedWork, openStagedWork, type WaitingQuestion } from "@x/workspace/sessions";
import { Failure } from "../failure.ts";
import { toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell, write } from "../output.ts";
import { readChoice } from "../permit/terminal.ts";
import { defineSubcommand } from "../subcommand.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { findRoot } from "../workspace/layout.ts";
import { Conversation } from "./conversation.ts";
import { print } from "./show.ts";
import { type Pile, sift } from "./sift.ts";
import { findCalls } from "./undo.ts";

const pollMs = 250;

export const review = defineSubcommand({
  usage: ["review [FLAG...]"],
  description: `Puts to you the questions that an agent's client cannot show. Then it shows the staged changes, to apply or
drop, all at once or file by file. Under --write, it shows what calls have changed, to keep or undo.
It takes answers only from a terminal, and otherwise just shows what waits.`,
  flags: {
    watch: toggle(["-w", "--watch"], "stay, and show each question as it comes, until Ctrl-C"),
    root: workspaceFlags.root,
  },
  operands: "none",

  async run(flags, _, launch) {
    const root = findRoot(flags.root, launch.cwd);
    if (launch.streams.stdin.isTTY) await attend(root, flags.watch, launch);
    else if (flags.watch) throw new Failure("--watch needs a terminal");
    else await showWhatWaits(root, launch);
    return 0;
  },
});

async function attend(root: string, watch: boolean, launch: Launch): Promise<void> {
  const conversation = new Conversation(launch);
  const sifted = new Set<string | undefined>();
  // Agents go on waiting while the person reads.
  const presence = setInterval(() => findQuestions(root, true).catch(() => {}), pollMs);
  const answerAll = async (): Promise<number> => {
    const [waiting] = await findQuestions(root, true);
    if (!waiting) return 0;
    if (watch) await write(launch.streams.stderr, "\x07");
    const { question } = waiting;
    await conversation.say(`\n${describe(waiting, root)}`);
    if (question.kind === "permit") {
      await decide(waiting, question.scope, conversation);
    } else {
      await waiting.answer(await sift(stagedIn(question.session, launch), conversation));
      sifted.add(question.session);
    }
    return 1 + (await answerAll());
  };
  try {
    const count = await answerAll();
    const piles = await findPiles(root, launch);
    for (const pile of piles) if (!sifted.has(pile.session)) await sift(pile, conversation);
    if (count + piles.length === 0 && !watch) await tell(launch, "nothing waits for you here");
    while (watch) {
      await conversation.say("\nWaiting for questions. Ctrl-C ends.");
      while ((await answerAll()) === 0) await sleep(pollMs);
    }
  } finally {
    clearInterval(presence);
  }
}

async function decide(waiting: WaitingQuestion, scope: string, conversation: Conversation): Promise<void> {
  const choice = readChoice(await conversation.ask(`[y]es, [n]o; [a]lways for ${scope}: `));
  const outcome = await waiting.answer({ choice: choice === "deny-always" ? "deny-once" : choice });
  if (outcome === "gone") await conversation.say("That question is no longer open.");
  if (outcome === "later" && choice.startsWith("allow"))
    await conversation.say("The agent has stopped waiting. Tell it to try again within ten minutes.");
}

function describe({ question, root, askedAt }: WaitingQuestion, here: string): string {
  const minutes = Math.floor((Date.now() - askedAt) / 60_000);
  const who = `The agent${root === here ? "" : ` in ${shellWord(root)}`}`;
  const asks = minutes > 0 ? `asked ${counted(minutes, "minute")} ago` : "asks";
  if (question.kind === "apply") return `${who} ${asks} you to apply its changes.`;
  const reason = question.reason ? `\nYou are asked because ${question.reason}.` : "";
  return `${who} ${asks} for:\n${question.summary.replace(/^/gm, "  ")}${reason}`;
}

function stagedIn(session: string, launch: Launch): Pile {
  return { session, work: openStagedWork(session, (message) => void tell(launch, message)) };
}

async function findPiles(root: string, launch: Launch): Promise<Pile[]> {
  const [found, calls] = [await findStagedWork(root), await findCalls(root, launch)];
  for (const { file, fault } of found) if (fault) await tell(launch, `--session ${file}: ${fault}`);
  return [
    ...found.filter(({ fault }) => !fault).map(({ file }) => stagedIn(file, launch)),
    ...(calls?.count ? [{ session: undefined, work: calls }] : []),
  ];
}

async function showWhatWaits(root: string, launch: Launch): Promise<void> {
  const [questions, piles] = [await findQuestions(root), await findPiles(root, launch)];
  for (const question of questions) await write(launch.streams.stdout, `${describe(question, root)}\n\n`);
  for (const { work } of piles) await print(await work.show({ format: "text" }), { format: "list" }, launch);
  await tell(
    launch,
    questions.length + piles.length === 0 ? "nothing waits for you here" : "to answer, run nacre review in a terminal",
  );
}
