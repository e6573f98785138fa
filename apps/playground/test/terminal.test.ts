import { lacksChromium } from "@x/testing";
import { describe, expect, test } from "vitest";
import { eventually, phoneSettings, site, stage, visit } from "./visit.ts";

describe.skipIf(lacksChromium())("the playground's terminal (needs Chromium)", () => {
  const staged = stage();

  test("Ctrl-C stops a busy loop and a flood, and the session goes on", async () => {
    const { keys, shows, atPrompt, text, run } = staged.person;
    for (const command of ["kept=1; echo y; while :; do :; done", "yes"]) {
      await keys("Control+l", command, "Enter");
      await shows(/^y$/m);
      expect(await staged.person.page.isDisabled("#undo-all")).toBe(true);
      await keys("Control+c");
      await atPrompt();
      expect(await text("#status")).toBe("exit 130");
      expect(await run("echo $kept")).toBe("1");
    }
  });

  test("completion, several lines, history, typed input and colours", async () => {
    const { page, keys, shows, run } = staged.person;
    await keys("Control+l", "wc -l sr", "Tab", "Tab");
    await shows(/src\/cart.js +src\/paints.js/);
    await keys("p", "Tab", "Enter");
    await shows("7 src/paints.js");
    await keys("for n in 1; do", "Enter", "echo 漢$n", "Enter", "done", "Enter");
    await shows("> done\n漢1");
    await keys("ArrowUp", "ArrowUp", "End", "ArrowLeft", "ArrowLeft", "Backspace", "é", "Enter");
    await shows("> echo é$n\n> done\né1");
    await keys("printf 'name: '; read name; echo \"hi $name\"", "Enter", "ada", "Enter");
    await shows("name: ada\nhi ada");
    await keys("Control+l", `: ${"x".repeat(200)}`, "Home", "echo wrapped;", "Enter");
    await shows(/^\/project \$ echo wrapped;: x+\nx+\nx+\nwrapped\n/);
    expect(await run("./report.sh")).toContain("pearl     0 left");
    expect(await page.locator(".xterm-fg-1").allTextContents()).toContain(" 0 left");
  });

  test("pasted lines wait for Enter, and Tab leaves a blank prompt", async () => {
    const { page, keys, paste, shows, atPrompt } = staged.person;
    await keys("Control+l");
    await paste("echo one\r\necho two");
    await shows(/^\/project \$ echo one\n> echo two$/);
    await keys("Enter");
    await shows("one\ntwo\n");
    await atPrompt();
    await keys("Tab");
    expect(await page.locator(".xterm textarea:focus").count()).toBe(0);
  });

  test("an emoji takes two cells, however new it is and however many code points it has", async () => {
    const { page, keys, shows, run } = staged.person;
    const emoji = ["🎉", "🫠", "👍🏽", "👨‍👩‍👧", "🇩🇪", "❤️"];
    // Column 3 is where the next character belongs. Anywhere else, the X would not replace it.
    const printed = await run(`printf '%s.\\e[3GX\\n' ${emoji.join(" ")}`);
    expect(printed.split("\n")).toEqual(emoji.map((one) => `${one}X`));
    await keys("Control+l", ": 🫠👨‍👩‍👧ab", "ArrowLeft");
    await eventually(() => page.locator(".xterm-cursor").textContent()).toBe("b");
    await keys("ArrowLeft", "Backspace");
    await shows(/: 🫠ab$/);
    await keys("Control+c");
  });

  test("a command taller than the terminal follows the cursor, and leaves one copy", async () => {
    const { page, keys, paste, shows, screen } = staged.person;
    const lines = Array.from({ length: 40 }, (_, index) => `: line ${index + 1}`);
    await keys("Control+l");
    await paste(lines.join("\n"));
    await shows(/^\/project \$ : line 1\n↑ \d+ more rows\n.*> : line 40$/s);
    await keys(...Array(35).fill("ArrowUp"), "End", " edited");
    await shows(/\n> : line 5 edited\n> : line 6\n.*\n↓ \d+ more rows$/s);
    await page.setViewportSize({ width: 1280, height: 1400 });
    await shows(/> : line 25\n/);
    await page.setViewportSize({ width: 1280, height: 2200 });
    await keys("Enter");
    await shows(/line 40\n\/project \$$/);
    const entered = lines.join("\n> ").replace("line 5", "line 5 edited");
    expect((await screen()).split("/project $").slice(-2)).toEqual([` ${entered}\n`, ""]);
    expect((await screen()).match(/line 2$|more rows/gm)).toEqual(["line 2"]);
    await page.setViewportSize({ width: 1280, height: 800 });
  });

  test("so does one long line", async () => {
    const { keys, shows } = staged.person;
    await keys("Control+l", `echo ${"x".repeat(3000)} | wc -c`);
    await shows(/more rows\n.*wc -c$/s);
    await keys("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", " -n");
    await shows(/^\/project \$ echo -n x+\nx+\n.*more rows$/s);
    await keys("Enter");
    await shows(/\n3000\n\/project \$$/);
  });

  test.each(["one\r\n\ttwo\r\n", "one\n\ttwo"])("Ctrl-D ends the pasted input %j", async (pasted) => {
    const { keys, paste, shows, atPrompt, run } = staged.person;
    await keys("Control+l", "cat >pasted", "Enter");
    await paste(pasted);
    await shows("two");
    await keys("Control+d");
    await atPrompt();
    expect(await run("cat -T pasted; echo .")).toBe(pasted.endsWith("\n") ? "one\n^Itwo\n." : "one\n^Itwo.");
  });

  test("output that comes while input is being typed stays on the screen", async () => {
    const { keys, shows } = staged.person;
    await keys("Control+l", "{ sleep 0.2; echo late; } & read -r a; echo got $a", "Enter", "ab");
    await shows(/late$/);
    await keys("c", "Enter");
    await shows(/late\nabc\ngot abc\n/);
  });

  test("in a here-document, Tab is a tab and Ctrl-D is its end", async () => {
    const { keys, shows } = staged.person;
    await keys("Control+l", "if :; then cat -T <<E READ", "Tab", "- | tail -1", "Enter");
    await keys("Tab", "sr", "Tab", "b", "Enter", "E", "Enter", "fi", "Enter");
    await shows(/<<E README.md - .*\n\^Isr\^Ib\n/s);
    await keys("Control+l", "rev <<E", "Enter", "abc", "Enter", "Control+d");
    await shows(/delimited by end-of-file.*cba\n/s);
  });

  test("Stop, and Ctrl-C without the focus, end a command", async () => {
    const { page, control, click, keys, shows, text } = staged.person;
    for (const stop of [() => click(/^Stop$/), () => click("Trace").then(() => page.keyboard.press("Control+c"))]) {
      await keys("Control+l");
      await shows(/^\/project \$$/);
      await keys("echo begun; sleep 100", "Enter");
      await shows(/^begun$/m);
      await stop();
      await eventually(() => text("#status")).toBe("exit 130");
      expect(await control(/^Stop$/).isDisabled()).toBe(true);
    }
    await keys("Control+l", "while :; do echo >config/b; done", "Enter");
    await click("Stop the command");
    await shows(/aborted\n\/project \$$/);
  });

  test("opened as a file on a phone, it fits, scrolls by touch, has the keys, and keeps its session", async () => {
    const phone = await visit(staged.browser, site, phoneSettings);
    const { page, control, keys, shows, atPrompt, screen, run } = phone;
    await control("An agent").tap();
    await shows("ANTHROPIC_API_KEY=");
    await keys("kept=yes; seq 100; sleep 100", "Enter");
    await shows(/^100$/m);
    await control("Ctrl-C").tap();
    await atPrompt();

    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    const { y } = await page.locator("#terminal").boundingBox();
    await touch("touchStart", { x: 20, y: y + 10 });
    for (let step = 1; step <= 5; step++) await touch("touchMove", { x: 20, y: y + 10 + 40 * step });
    await touch("touchEnd");
    await shows(/^85$/m);
    expect(await screen()).not.toMatch(/^100$/m);

    await keys("echo ac");
    for (const arrow of ["←", "←", "→"]) await control(arrow).tap();
    await keys("b", "Enter");
    await shows("\nabc\n");
    await atPrompt();
    await phone.reload();
    expect(await run("echo $kept | zstd | unzstd")).toBe("yes");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(phone.troubles).toEqual([]);
  });
});
