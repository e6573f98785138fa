import { launchChromium } from "@x/testing";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { startServer } from "../src/server/server.ts";

/** Waits for a state, however slow the machine is. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 20 });

export const site = new URL("../dist/site/index.html", import.meta.url).href;
export const phoneSettings = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** One person's visit, with storage of its own. */
export async function visit(browser, url, settings = {}) {
  return openTab(await browser.newContext({ viewport: { width: 1280, height: 800 }, ...settings }), url);
}

/** Gives the tests of a suite a server, a browser, and the visit that they share. None may meet with trouble. */
export function stage(serving = {}) {
  const staged = {};
  beforeAll(async () => {
    staged.server = await startServer({ host: "127.0.0.1", port: 0, ...serving });
    staged.browser = await launchChromium();
    staged.person = await visit(staged.browser, staged.server.url);
  });
  afterEach(() => expect(staged.person.troubles).toEqual([]));
  afterAll(async () => {
    await staged.browser?.close();
    staged.server?.close();
  });
  return staged;
}

async function openTab(context, url) {
  const page = await context.newPage();
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && troubles.push(message.text()));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) troubles.push(request.url());
  });
  const text = (selector) => page.locator(selector).innerText();
  const terminal = terminalOf(page, async (key) => {
    await (/^[A-Z]\w+(\+\w+)?$/.test(key) ? page.keyboard.press(key) : page.keyboard.insertText(key));
  });
  const ready = () => page.getByText("ready", { exact: true }).waitFor();
  const control = (name) => page.getByRole("button", { name }).or(page.getByRole("tab", { name }));
  /** Stands for the half second that tells a new click from a double one. */
  const pause = () => page.evaluate(() => document.body.classList.remove("settling"));
  await page.goto(url);
  await ready();
  return {
    page,
    troubles,
    text,
    ...terminal,
    control,
    pause,
    click: (name) => pause().then(() => control(name).click()),
    reload: () => page.reload().then(ready),
    anotherTab: () => openTab(context, url),
    async paste(content) {
      await context.grantPermissions(["clipboard-write"]);
      await page.evaluate((content) => navigator.clipboard.writeText(content), content);
      await terminal.keys("Control+v");
    },
    upload: (name, content) =>
      page.setInputFiles("#chooser", { name, mimeType: "text/plain", buffer: Buffer.from(content) }),
  };
}

/** The terminal of a page of Playwright's or of Puppeteer's, given the way to press one key or type some text. */
export function terminalOf(page, press) {
  const screen = async () => {
    const rows = await page.$$eval(".xterm-rows > div", (all) => all.map((row) => row.textContent));
    return rows
      .map((row) => row.replaceAll("\u00a0", " ").trimEnd())
      .join("\n")
      .trimEnd();
  };
  const shows = (expected) => eventually(screen).toMatch(expected);
  const keys = async (...pressed) => {
    await page.focus(".xterm textarea");
    for (const key of pressed) await press(key);
  };
  let turn = 0;
  return {
    screen,
    shows,
    atPrompt: () => shows(/^\/\S* \$$(?!\n)/m),
    /** Presses the keys that are named, as `Enter` is, and types the rest. */
    keys,
    /** Runs a command on a cleared screen, and gives its output. */
    async run(command) {
      const mark = `#${++turn}`;
      await keys("Control+l", `${command} ${mark}`, "Enter");
      const output = new RegExp(`${mark}\\n([^]*?)\\n?/\\S* \\$$`);
      await shows(output);
      return output.exec(await screen())[1];
    },
  };
}
