import { runTaskSync } from "@x/kernel";
import type { Answer, Policy, Prompter, Rule } from "@x/permit";
import type { Geography } from "../layout/geography.ts";
import { globUnder } from "../policy/blocklist.ts";
import { existedAt, judgeOfReads, type Narrowing, onWrites, repositoryGlobs } from "../policy/guards.ts";
import type { Recorder } from "./recorder.ts";

const reasons = {
  repository: "this deletes a repository, or a part of one. The answer holds for the whole command",
  room: "this destroys what the record for undo cannot keep. The answer holds for the whole command",
};

/** Tells whether a policy keeps scripts from ever reading a path. */
export function blockerOf(policy: Policy): (path: string) => boolean {
  const judge = judgeOfReads(policy);
  return (path) => judge(path).action === "deny";
}

/** Asks before a file is destroyed that could not be brought back. */
export function askPastRoom(geography: Geography, recorder: Recorder): Rule[] {
  const { territory } = recorder;
  const when: Narrowing = (path, { operation, from }) => {
    // A real program's rights are found by asking about `open`, and it must still be able to write a large database.
    const destroys = operation === "remove" || from !== undefined || (operation === "open" && !recorder.hasPrograms);
    if (!destroys || geography.mountOf(path)?.writes !== "direct") return false;
    const hostPath = geography.hostPathOf(path)!;
    const stat = runTaskSync(territory.stat(hostPath));
    return stat?.type === "file" && !recorder.hasRoomFor(hostPath, stat);
  };
  return territory.areas.map(({ point }) => onWrites("ask", reasons.room, globUnder(point), when));
}

/** Asks before anything but git takes files out of a repository that was there already. */
export function askBeforeDeletingRepositories(geography: Geography, { territory }: Recorder): Rule[] {
  const start = Date.now();
  const when: Narrowing = (path, { operation, from }, { name }) => {
    const takesAway = operation === "remove" || (operation === "rename" && from === undefined);
    if (!takesAway || name === "git" || geography.mountOf(path)?.writes !== "direct") return false;
    const place = territory.gitPlaceOf(geography.hostPathOf(path)!);
    return place !== undefined && place.kind !== "lock" && existedAt(place.common, start);
  };
  return repositoryGlobs(geography).map((glob) => onWrites("ask", reasons.repository, glob, when));
}

/** Has one answer stand for all the files that a command deletes. */
export function askingOnce(prompter: Prompter, recorder: Recorder): Prompter {
  let last: { readonly key: string; readonly answer: Answer | PromiseLike<Answer> } | undefined;
  return (question) => {
    const { rule, call, line } = question;
    if (!Object.values(reasons).includes(rule?.reason ?? "")) return prompter(question);
    const key = JSON.stringify([recorder.serial, rule!.reason, line, call]);
    if (last?.key !== key) last = { key, answer: prompter(question) };
    return last.answer;
  };
}
