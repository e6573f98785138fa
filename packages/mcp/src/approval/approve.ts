import { describeMatch } from "@x/permit";
import { escapeControls } from "@x/review/listing";
import type { Answer, Match, Question } from "@x/shell";
import type { OpenQuestion } from "@x/workspace/sessions";
import type { Form } from "../session/call.ts";
import type { Turn } from "../tools/tool.ts";
import { askClient } from "./ask-client.ts";
import { parsePattern } from "./pattern.ts";

export interface Request {
  readonly effect: Question["effect"];
  readonly summary: string;
  /** Why the person is asked. */
  readonly reason: string | undefined;
  /** What an approval for the session covers if it has no pattern, in words. */
  readonly scope: string;
  readonly signal?: AbortSignal;
}

export function requestFor({ effect, summary, rule, suggestion, signal }: Question): Request {
  return { effect, summary, reason: rule?.reason, scope: describeScope(suggestion), signal };
}

/** The call through which a question is put. */
export interface Hearing extends Pick<Turn, "caller" | "board" | "settings" | "notes"> {
  /** Set if the question can outlast the call. */
  readonly ended?: AbortSignal;
}

const attempts = 3;

/** Asks the person. Nothing that the model sends has a part in the answer. */
export async function approve(request: Request, hearing: Hearing): Promise<Answer> {
  return (await putQuestion(request, hearing)) ?? giveUp(request, hearing);
}

/** Gives `undefined` if the client has not shown it, and nobody has answered in a terminal. */
export async function putQuestion(request: Request, hearing: Hearing): Promise<Answer | undefined> {
  const { caller, board, notes, settings } = hearing;
  let fault: string | undefined;
  for (let attempt = 0; attempt < attempts; attempt++) {
    const reply = await askClient(caller, formFor(request, fault), request.signal ?? caller.signal);
    if (!reply) {
      if (board) caller.report(`waiting for you to run \`nacre review\`, about ${escapeControls(request.summary)}`);
      return askInTerminal(request, hearing, 1000 * (settings.waitSecs ?? 15));
    }
    board?.withdraw(noticeOf(request), request.effect);
    const { action, content } = reply;
    const decision = action === "accept" ? content?.decision : undefined;
    if (decision === "allow_once") return "allow-once";
    if (decision !== "allow_session") {
      return refuse(request, action === "cancel" ? "did not answer" : "said no", hearing);
    }
    const pattern = typeof content?.pattern === "string" ? content.pattern.trim() : "";
    if (pattern === "" || request.effect.kind !== "command") return "allow-always";
    const parsed = parsePattern(pattern, request.effect.argv);
    if ("words" in parsed) return { choice: "allow-always", match: { kind: "argv-vec", vec: parsed.words } };
    fault = parsed.fault;
  }
  notes.add(`[not approved: ${request.summary}. The user's pattern was refused: ${fault}.]`);
  return "deny-once";
}

function refuse({ summary }: Request, outcome: string, { notes }: Hearing): Answer {
  notes.add(`[not approved: ${summary}. The user ${outcome}; do not try another way round.]`);
  return "deny-once";
}

function noticeOf({ summary, reason, scope }: Request): OpenQuestion {
  return { kind: "permit", summary: escapeControls(summary), reason: reason && escapeControls(reason), scope };
}

export async function askInTerminal(request: Request, hearing: Hearing, graceMs: number): Promise<Answer | undefined> {
  const { board, caller, ended } = hearing;
  const signal = AbortSignal.any([request.signal ?? caller.signal, ...(ended ? [ended] : [])]);
  const response = await board?.ask(noticeOf(request), { identity: request.effect, graceMs, signal });
  if (!response || !("choice" in response)) return undefined;
  return response.choice.startsWith("allow") ? response.choice : refuse(request, "said no", hearing);
}

export function giveUp({ summary }: Request, { board, notes }: Hearing): Answer {
  const advice = board
    ? "The question waits for them: ask them to answer it with `nacre review` in their own terminal, and then try again."
    : "Ask the user to do it, or to allow it with a rule: `nacre mcp --permit FILE`.";
  notes.add(
    `[not approved: ${summary}. The user did not answer, as this client shows no questions, and you cannot approve it yourself. ${advice}]`,
  );
  return "deny-once";
}

function formFor({ effect, summary, reason, scope }: Request, fault: string | undefined): Form {
  const paragraphs = [
    fault && `That pattern was refused: ${fault}.`,
    effect.kind === "command" ? "Allow this command?" : "Allow this?",
    summary,
    reason && `You are asked because ${reason}.`,
  ];
  const oneOf = [
    { const: "allow_once", title: "Allow once" },
    { const: "allow_session", title: `Allow for the session: ${scope}` },
    { const: "deny", title: "Deny" },
  ];
  const description = `For the session, cover this instead of ${scope}: the command's first words, and then *`;
  return {
    message: escapeControls(paragraphs.filter(Boolean).join("\n\n")),
    requestedSchema: {
      type: "object",
      properties: {
        decision: { type: "string", title: "Decision", oneOf, default: "deny" },
        ...(effect.kind === "command" && { pattern: { type: "string", title: "Pattern (optional)", description } }),
      },
      required: ["decision"],
    },
  };
}

function describeScope(match: Match): string {
  if (match.kind === "argv-vec") return escapeControls(`${match.vec.join(" ")} *`);
  return escapeControls(match.kind === "cmd-name" ? `${match.name} *` : describeMatch(match));
}
