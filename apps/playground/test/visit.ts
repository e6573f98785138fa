import { expect } from "vitest";

/** Waits for a state, however slow the machine is. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 20 });

/** One person's visit, with storage of its own. */
export async function visit(browser, url, settings = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...settings });
  const page = await context.newPage();
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && troubles.push(message.text()));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) troubles.push(request.url());
  });
  const text = (selector) => page.locator(selector).innerText();
  const screen = async () => {
    const rows = await page.locator(".xterm-rows > div").allTextContents();
    return rows
      .map((row) => row.replaceAll("\u00a0", " ").trimEnd())
      .join("\n")
      .trimEnd();
  };
  const shows = (expected) => eventually(screen).toMatch(expected);
  const atPrompt = () => shows(/^\/\S* \$$(?!\n)/m);
  const keys = async (...pressed) => {
    await page.locator(".xterm textarea").focus();
    for (const key of pressed)
      await (/^[A-Z]\w+(\+\w+)?$/.test(key) ? page.keyboard.press(key) : page.keyboard.insertText(key));
  };
  let turn = 0;
  await page.goto(url);
  await page.getByText("ready", { exact: true }).waitFor();
  return {
    page,
    troubles,
    text,
    screen,
    shows,
    atPrompt,
    /** Presses the keys that are named, as `Enter` is, and types the rest. */
    keys,
    click: (name) => page.getByRole("button", { name }).or(page.getByRole("tab", { name })).click(),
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
