import { expect, test } from "vitest";
import { overHttp, project, token } from "./client.ts";

const postgres = process.env.NACRE_TEST_POSTGRES;

for (const [name, location] of [
  ["a directory", "../store"],
  ["PostgreSQL (needs NACRE_TEST_POSTGRES)", postgres],
]) {
  test.skipIf(!location && !process.env.CI)(
    `two servers on ${name} lose no answered write when one is killed`,
    async () => {
      const { http } = project();
      const flags = ["--store", location, "--max-sessions", "2", "--tools", "both"];
      const servers = await Promise.all([http(flags), http(flags)]);
      const { url } = servers[0];
      /** Sends a client's requests to each of these in turn. */
      let live = servers;
      const balancer = () => {
        let turn = 0;
        return (target, init) => fetch(String(target).replace(url, live[turn++ % live.length].url), init);
      };
      const agent = await overHttp(url, { fetch: balancer() });
      const modern = await overHttp(`${url}/${crypto.randomUUID()}`, { fetch: balancer(), mode: "auto" });
      const third = await overHttp(url, { fetch: balancer() });

      for (const round of [1, 2, 3, 4])
        for (const { bash } of [agent, modern, third])
          expect(await bash("((n += 1)); echo $n >>log; wc -l <log; echo $n")).toBe(`${round}\n${round}\n`);
      expect(await third.call("Cat", { paths: ["log"] })).toBe("1\n2\n3\n4\n");

      // One call is known to be running when its server dies, and the others are wherever they happen to be.
      live = [servers[0]];
      let isRunning = false;
      const onprogress = () => {
        isRunning = true;
      };
      const gone = new AbortController();
      const { signal } = gone;
      const doomed = agent.bash("echo lost >>log; echo now; sleep 1000", { onprogress, signal });
      let answered = 4;
      const writing = (async () => {
        for (;;) answered = Number(await modern.bash("((n += 1)); echo $n | tee -a log", { signal }));
      })();
      const outcomes = Promise.allSettled([doomed, writing]);
      await expect.poll(() => isRunning && answered > 6, { timeout: 30_000 }).toBe(true);
      await servers[0].kill();
      gone.abort();
      await outcomes;

      live = [servers[1]];
      expect(await agent.bash("cat log")).toBe("1\n2\n3\n4\n");
      const lines = (await modern.bash("cat log")).trimEnd().split("\n").map(Number);
      expect(lines).toEqual(lines.map((_, index) => index + 1));
      expect(lines.length - answered).toBeOneOf([0, 1]);

      const cancel = new AbortController();
      await expect(
        agent.bash("echo now; sleep 1000", { signal: cancel.signal, onprogress: () => cancel.abort() }),
      ).rejects.toThrow();
      expect(await agent.bash("echo $n")).toBe("4\n");
      const headers = { authorization: `Bearer ${token}`, "mcp-session-id": agent.transport.sessionId };
      await fetch(servers[1].url, { method: "DELETE", headers });
      await expect(agent.bash("cat log")).rejects.toThrow("that session has ended");
    },
  );
}
