import { lacksFirefox, launchFirefox } from "@x/testing";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startServer } from "../src/server/server.ts";
import { eventually, terminalOf } from "./visit.ts";

describe.skipIf(lacksFirefox())("the playground's main path (needs Firefox)", () => {
  const troubles = [];
  let browser, server, person;

  async function openTab() {
    const page = await browser.newPage();
    page.on("pageerror", (error) => troubles.push(error.message));
    const text = (selector) => page.$eval(selector, (found) => found.textContent);
    const ready = () => page.waitForSelector("#status::-p-text(ready)");
    const press = async (key) => {
      if (key === "Enter" || key === "Tab") return page.keyboard.press(key);
      if (!key.startsWith("Control+")) return page.keyboard.type(key);
      await page.keyboard.down("Control");
      await page.keyboard.press(key.at(-1));
      await page.keyboard.up("Control");
    };
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(server.url).then(ready);
    return {
      ...terminalOf(page, press),
      page,
      text,
      click: (selector) => page.locator(`body:not(.settling) ${selector}`).click(),
      reload: () => page.reload().then(ready),
    };
  }

  beforeAll(async () => {
    server = await startServer({ host: "127.0.0.1", port: 0 });
    browser = await launchFirefox();
    person = await openTab();
  });

  afterEach(() => expect(troubles).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  test("commands are typed, run, refused and stopped", async () => {
    const { click, keys, shows, text, run } = person;
    await click("#examples ::-p-text(A pipeline)");
    await shows(/16 \/checkout\n +1 \/cart/);
    expect(await run("cat .env")).toContain("it holds secrets");
    await keys("Control+l", "wc -l REA", "Tab", "; while :; do :; done", "Enter");
    await shows(/^\d+ README.md$/m);
    await click("#stop");
    await eventually(() => text("#status")).toBe("exit 130");
  });

  test("a question is answered, and the change is reviewed", async () => {
    const { click, keys, text, run } = person;
    await keys("echo RETRIES=5 >>config/shop.conf", "Enter");
    await click("[value=allow-once]");
    await click("#changes-tab");
    await eventually(() => text("#diffs")).toContain("+RETRIES=5");
    await click("#undo-all:enabled");
    await eventually(() => text("#change-summary")).toBe("Nothing is pending.");
    expect(await run("grep -c RETRIES config/shop.conf")).toBe("0");
  });

  test("a second tab and a reload keep the work", async () => {
    const second = await openTab();
    await second.run("x=kept; echo 2 >both");
    await second.page.close();
    await person.page.bringToFront();
    await person.run("echo 1 >>both");
    await person.reload();
    expect(await person.run("echo $x; cat both")).toBe("kept\n2\n1");
  });
});
