import { readFileSync } from "node:fs";
import { lacksChromium } from "@x/testing";
import { describe, expect, test } from "vitest";
import { eventually, stage, visit } from "./visit.ts";

describe.skipIf(lacksChromium())("work in the playground is not lost (needs Chromium)", () => {
  const staged = stage();
  const pending = () => staged.person.page.locator("#diffs code").allTextContents();

  /** The second click comes once another button has taken the place of the first. */
  async function doubleClick(name, replaced) {
    const { page, click, pause } = staged.person;
    await click(name);
    await replaced();
    await pause();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }

  test("a double click settles one file", async () => {
    const { click, run } = staged.person;
    await run("touch a b c d");
    await click("Changes");
    await doubleClick(/^Undo a$/, () => eventually(pending).toEqual(["b", "c", "d"]));
    await doubleClick(/^Apply b$/, () => eventually(pending).toEqual(["c", "d"]));
    expect(await run("echo ?")).toBe("b c d");
    expect(await pending()).toEqual(["c", "d"]);
  });

  test("so does a double tap that the browser does not count", async () => {
    const { page, run } = staged.person;
    const reached = await page.evaluate(() => {
      const [first, second] = document.querySelectorAll("#diffs [aria-label^=Undo]");
      first.dispatchEvent(new MouseEvent("click", { detail: 1 }));
      const { x, y } = second.getBoundingClientRect();
      return document.elementFromPoint(x + 10, y + 10).tagName;
    });
    expect(reached).toBe("HEADER");
    expect(await run("rm d; echo ?")).toBe("b");
  });

  test("a double click answers one question", async () => {
    const { page, keys, text, run } = staged.person;
    await keys("touch config/x; touch config/y", "Enter");
    await doubleClick("Allow once", () => eventually(() => text("dialog .asked")).toContain("config/y"));
    await page.keyboard.press("Escape");
    expect(await run("echo config/?")).toBe("config/x");
  });

  test("undoing an edit to an upload brings the upload back", async () => {
    const { click, keys, upload, text, run } = staged.person;
    await keys("rm README.md; read", "Enter");
    await eventually(() => text("#status")).toBe("running");
    await upload("README.md", "mine\n");
    expect(await text("#notice")).toContain("when the command has ended");
    await keys("Enter");
    await eventually(() => text("#viewed")).toBe("/project/README-2.md");
    await run("echo edit >>README-2.md");
    await click("Changes");
    await click("Undo all");
    await eventually(pending).toEqual([]);
    expect(await run("cat README-2.md; head -1 README.md")).toBe("mine\n# Paint shop");
  });

  test("a job's files are shown and saved with no further command, and cannot be undone unseen", async () => {
    const { page, control, click, reload, text, run } = staged.person;
    await run("touch seen; { sleep 0.2; echo one; sleep 100; } >log &");
    await eventually(() => text("#diffs")).toContain("+one");
    expect([await text("#jobs"), await control("Undo all").isDisabled()]).toEqual(["jobs", true]);
    await click(/^Stop$/);
    await eventually(() => control("Undo all").isEnabled()).toBe(true);
    await run("{ sleep 0.2; echo two >late; } &");
    await eventually(pending).toEqual(["late", "log", "seen"]);
    await page.locator("#jobs").waitFor({ state: "hidden" });
    await reload();
    expect(await run("cat log late")).toBe("one\ntwo");
  });

  test("two tabs work on one session, in turns", async () => {
    const first = staged.person;
    const second = await first.anotherTab();
    await first.keys("Control+l", "echo first >>../both");
    await second.run("echo second >both; cd src");
    await first.shows(/^\/project\/src \$ echo first >>..\/both$/m);
    await first.keys("; echo begun; read", "Enter");
    await first.shows(/^begun$/m);
    await second.keys("echo waited >>../both", "Enter");
    await eventually(() => second.text("#status")).toBe("waiting for another tab");
    await first.keys("Enter");
    await eventually(() => second.text("#status")).toBe("exit 0");

    await first.keys("Control+l", "echo moving; read; cd ..", "Enter");
    await first.shows(/^moving$/m);
    await second.keys("rm *", "Enter");
    await eventually(() => second.text("#status")).toBe("waiting for another tab");
    await first.keys("Enter");
    await second.shows(/# Nothing ran.*\n\/project \$ rm \*$/s);
    await second.page.close();
    await first.run("echo last >>both");
    await first.reload();
    expect(await first.run("cat both")).toBe("second\nfirst\nwaited\nlast");
    expect(second.troubles).toEqual([]);
  });

  test("a save that fails is told until the page is left, which the browser asks about", async () => {
    const { page, text, run } = staged.person;
    await page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("nacre").onsuccess = resolve)));
    await run("touch unsaved");
    expect(await text("#unsaved")).toMatch(/not being saved. Download .*it has been deleted/);
    const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    expect(question.type()).toBe("beforeunload");
    await question.accept();
  });

  test("what version 0.1 stored opens whole", async () => {
    const { page, click, keys, reload, shows, text, run } = await visit(staged.browser, staged.server.url);
    const stored = JSON.parse(readFileSync(new URL("stored-by-0.1.json", import.meta.url), "utf8"));
    await page.evaluate(async ({ preferences, revision, snapshot }) => {
      Object.assign(localStorage, preferences);
      const { target } = await new Promise((resolve) => (indexedDB.open("nacre", 1).onsuccess = resolve));
      const transaction = target.result.transaction("sessions", "readwrite");
      transaction.objectStore("sessions").put({ revision, snapshot: new TextEncoder().encode(snapshot) }, "playground");
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, stored);
    await reload();
    await keys("ArrowUp");
    await shows("/project/config $ cd config; greet()");
    await keys("Control+c");
    expect(await run("greet; cat ../upload.txt note; $(echo date) 2>&-; echo $?")).toBe("hello\nuploaded\nnoted\n126");
    await click("Policy");
    expect(await text("#learnt")).toContain("/project/config/*");
    await click("Changes");
    expect(await page.locator("#diffs code").allTextContents()).toEqual(["config/note", "upload.txt"]);
  });
});
