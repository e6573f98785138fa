import { expect, test } from "vitest";
import { accept, overHttp, project } from "./client.ts";

const config = '[[permit.rules]]\naction = "ask"\nmatch = { kind = "cmd-name", name = "seq" }\nreason = "it counts"\n';
const modern = { mode: { pin: "2026-07-28" } };

test.each([
  ["stdio", ({ stdio }) => stdio()],
  ["stdio, in the protocol of 2026", ({ stdio }) => stdio([], modern)],
  ["HTTP", async ({ http }) => overHttp((await http()).url)],
  ["HTTP, in the protocol of 2026", async ({ http }) => overHttp(`${(await http()).url}/mine`, modern)],
])("each approval outcome, progress and cancellation, over %s", async (_, connect) => {
  const place = project({ ".nacre.toml": config });
  const { bash, call, replies, questions } = await connect(place);
  const answering = (script, ...answers) => {
    replies.push(...answers);
    return bash(script);
  };

  expect(await answering("n=2; seq $n", accept("allow_once"))).toBe("1\n2\n");
  expect(questions).toEqual(["Allow this command?\n\nseq 2\n\nYou are asked because it counts."]);
  expect(await answering("seq 2", accept("deny"))).toMatch(/^FAILED .*The user said no/s);
  const patterns = ["seq * | rm *", "seq 5 *"].map((pattern) => accept("allow_session", pattern));
  expect(await answering("seq 5 5; seq 5 6", ...patterns)).toBe("5\n5\n6\n");
  expect(questions.at(-1)).toContain("That pattern was refused");
  expect(await answering("seq 1; seq 7 7", accept("allow_session"))).toBe("1\n7\n");
  expect(questions).toHaveLength(5);

  await bash("echo two >>a.txt");
  replies.push(accept("deny"), accept("apply"));
  expect(await call("apply")).toMatch(/^FAILED Not applied: the user said no/);
  expect(place.read("a.txt")).toBe("one\n");
  expect(await call("apply")).toBe("Applied 1 change.");
  expect(questions.at(-1)).toContain(" one\n+two\n");
  expect(place.read("a.txt")).toBe("one\ntwo\n");

  const cancel = new AbortController();
  const onprogress = ({ message }) => message === "started" && cancel.abort();
  await expect(bash("echo started; sleep 1000; n=3", { signal: cancel.signal, onprogress })).rejects.toThrow();
  expect(await bash("echo $n")).toBe("2\n");
});
