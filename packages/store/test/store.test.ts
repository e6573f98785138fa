import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openStore, SaveConflictError, StoredSessions } from "../src/index.ts";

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
