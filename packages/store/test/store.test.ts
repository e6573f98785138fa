import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createShell } from "@x/shell";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openStore, SaveConflictError, StoredSessions, StoreTimeoutError } from "../src/index.ts";

const directory = mkdtempSync(join(tmpdir(), "nacre-store-"));
afterAll(() => rmSync(directory, { recursive: true }));
const postgres = process.env.NACRE_TEST_POSTGRES;

for (const [name, location] of [
  ["a directory", directory],
  ["PostgreSQL (needs NACRE_TEST_POSTGRES)", postgres],
]) {
  describe.skipIf(!location)(name, () => {
    let stores;
    let replicas;
    beforeAll(async () => {
      stores = await Promise.all([openStore(location), openStore(location)]);
      replicas = stores.map((store) => new StoredSessions(store));
      return () => Promise.all(stores.map((store) => store.close()));
    });
    const run = async (replica, id, script) => (await replicas[replica].use(id, (shell) => shell.run(script))).stdout;

    test("any replica serves the next call, and sessions stay apart", async () => {
      const id = `../'; drop table ${randomUUID()}`;
      for (let turn = 0; turn < 6; turn++) await run(turn % 2, id, "echo $((++n)) >>~/log; cd /tmp");
      expect(await run(0, id, "pwd; echo $(<~/log)")).toBe("/tmp\n1 2 3 4 5 6\n");
      expect(await run(1, randomUUID(), "ls; echo $n")).toBe("\n");
    });

    test("of saves from one version exactly one is kept", async () => {
      const id = randomUUID();
      for (const after of [0, 1, 2]) {
        const saves = [0, 1, 2, 3].map((byte) =>
          stores[byte % 2].save(id, { after, snapshot: Uint8Array.of(byte), hashes: [] }).catch((error) => error),
        );
        const outcomes = await Promise.all(saves);
        expect(outcomes.filter((outcome) => outcome instanceof SaveConflictError)).toHaveLength(3);
        expect([...(await stores[0].load(id)).snapshot]).toEqual([outcomes.indexOf(after + 1)]);
      }
      await expect(stores[0].save(id, { after: 1, snapshot: Uint8Array.of(9), hashes: [] })).rejects.toThrow(
        SaveConflictError,
      );
    });

    test("a call that loses the race is refused and leaves nothing", async () => {
      const id = randomUUID();
      const slow = replicas[0].use(id, async (shell) => {
        await shell.run("touch lost");
        await run(1, id, "touch kept");
      });
      await expect(slow).rejects.toThrow(SaveConflictError);
      expect(await Promise.all([run(0, id, "ls; touch next"), run(0, id, "ls")])).toEqual(["kept\n", "kept\nnext\n"]);
    });

    test("a large file and a large session come back whole", async () => {
      const id = randomUUID();
      const bytes = Buffer.alloc(17 * 2 ** 20 + 5, randomBytes(1001));
      const hash = randomBytes(32).toString("hex");
      await stores[0].contents.put(hash, bytes);
      await stores[0].save(id, { after: 0, snapshot: bytes, hashes: [hash] });
      const { version, snapshot } = await stores[1].load(id);
      expect([version, bytes.equals(snapshot), bytes.equals(await stores[1].contents.get(hash))]).toEqual([
        1,
        true,
        true,
      ]);
      await stores[0].delete(id);
    });

    test("only unused contents are collected, and only after their grace", async () => {
      const [id, other] = [randomUUID(), randomUUID()];
      await sleep(20);
      await stores[0].collect({ graceMs: 0 });
      await run(0, id, `echo old ${id} >a; echo shared ${id} >b`);
      await run(0, other, `echo shared ${id} >b; echo own ${id} >c`);
      await run(0, id, `echo new ${id} >a`);
      await replicas[0].delete(other);
      await sleep(20);
      expect(await stores[0].collect()).toBe(0);
      expect(await stores[0].collect({ graceMs: 0 })).toBe(2);
      expect(await run(1, id, "cut -d' ' -f1 a b")).toBe("new\nshared\n");
    });
  });
}

test("a newer store and an unknown kind are refused", async () => {
  const newer = mkdtempSync(join(directory, "newer-"));
  writeFileSync(join(newer, "format"), "2\n");
  await expect(openStore(newer)).rejects.toThrow("format 2");
  await expect(openStore("redis://localhost")).rejects.toThrow("not redis");
});

/** A relay on loopback that can stop passing anything on. */
async function relayTo(port) {
  const sockets = [];
  const relay = { frozen: port === undefined };
  const server = createServer((client) => {
    const upstream = port === undefined ? client : connect(port, "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.push(from);
      from.on("data", (data) => relay.frozen || to.write(data)).on("error", () => {});
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(relay, { port: server.address().port });
}

test("a server that never answers is given up", async () => {
  const { port } = await relayTo(undefined);
  await expect(openStore(`postgres://nacre@127.0.0.1:${port}/none`, { timeoutMs: 50 })).rejects.toThrow(
    StoreTimeoutError,
  );
});

test.skipIf(!postgres)("a connection that stalls fails the call, and the next call gets another", async () => {
  const url = new URL(postgres);
  const relay = await relayTo(Number(url.port));
  url.port = relay.port;
  const store = await openStore(url.href, { timeoutMs: 1500 });
  onTestFinished(() => store.close());
  const [sessions, id] = [new StoredSessions(store), randomUUID()];
  await sessions.use(id, (shell) => shell.run("x=kept"));
  const stalled = sessions.use(id, async (shell) => {
    await shell.run("x=lost");
    relay.frozen = true;
  });
  await expect(stalled).rejects.toThrow(StoreTimeoutError);
  relay.frozen = false;
  expect((await sessions.use(id, (shell) => shell.run("echo $x"))).stdout).toBe("kept\n");
});

test("a call waits for its session no longer than the shell's deadline", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const silent = { load: () => new Promise(() => {}) };
  const sessions = new StoredSessions(silent, { createShell: () => createShell({ limits: { timeoutMs: 5000 } }) });
  const call = sessions.use("id", () => "ran").catch((error) => error);
  await vi.advanceTimersByTimeAsync(5000);
  expect(await call).toBeInstanceOf(StoreTimeoutError);
});
