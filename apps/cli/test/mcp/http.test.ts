import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { accept, overHttp, project, token } from "./client.ts";

async function statusOf(url, headers) {
  const sent = request(url, { method: "POST", headers: { "content-type": "application/json", ...headers } }).end("{}");
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
}

test("a request needs the token and a known Host and Origin, and sessions are apart and bounded", async () => {
  const { http, nacre } = project();
  const { url, kill } = await http(["--max-sessions", "3", "--host-name", "agents.test"]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  const authorization = `Bearer ${token}`;
  const cases = [
    [{}, 401],
    [{ authorization: `${authorization}x` }, 401],
    [{ authorization, host: "other.test" }, 403],
    [{ authorization, origin: "https://other.test" }, 403],
    [{ authorization, "mcp-session-id": "made-up" }, 404],
    [{ authorization, host: "agents.test" }, 400],
  ];
  for (const [headers, status] of cases) expect([headers, await statusOf(url, headers)]).toEqual([headers, status]);

  const [one, other] = [await overHttp(url), await overHttp(url, { mode: "auto", elicits: false })];
  await one.bash("x=1; echo mine >a.txt; : >/tmp/t");
  expect(await other.bash("echo $x; cat a.txt; ls /tmp/t 2>/dev/null; echo yours >b")).toBe("\none\n");
  expect(await other.call("apply")).toContain("nacre apply --session");
  expect(await other.resource("history://calls")).toHaveLength(2);

  const named = await overHttp(`${url}/named`);
  await named.bash("y=2; : >c");
  named.replies.push(accept("apply"));
  expect(await named.call("apply")).toBe("Applied 1 change.");
  expect(await (await overHttp(`${url}/named`, { mode: "auto" })).bash("echo $y")).toBe("2\n");

  await expect(overHttp(url)).rejects.toThrow("as many sessions as it allows");
  await one.transport.terminateSession();
  expect(await (await overHttp(url)).bash("cat a.txt")).toBe("one\n");
  expect(await kill("SIGTERM")).toEqual([0, null]);
  expect(nacre("diff").stderr).toContain("several have changes");
});

test("an idle session is closed, and what it had staged is kept", async () => {
  const { http, nacre } = project();
  const { url, nextLine } = await http(["--idle-timeout", "0.3"]);
  const { bash } = await overHttp(`${url}/mine`, { mode: "auto" });
  await bash("sleep 0.4; echo two >>a.txt");
  expect(await nextLine()).toMatch(/^nacre: changes are still staged; see nacre diff --session .*mine\.session$/);
  expect(nacre("diff").stdout).toContain("+two");
  expect(await bash("cat a.txt")).toBe("one\ntwo\n");
});
