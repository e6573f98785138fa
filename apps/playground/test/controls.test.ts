import { lacksChromium } from "@x/testing";
import { describe, expect, test } from "vitest";
import { eventually, stage } from "./visit.ts";

describe.skipIf(lacksChromium())("the playground's controls (needs Chromium)", () => {
  const staged = stage();

  test("Share offers what is typed, or else what ran last, and never an empty link", async () => {
    const { page, click, keys, shows, text, run } = staged.person;
    const shared = async () => {
      await click("Share");
      const link = await page.inputValue("dialog input");
      await page.keyboard.press("Escape");
      return new URLSearchParams(new URL(link).hash.slice(1)).get("script");
    };
    await keys("draft");
    await shows("$ draft");
    expect(await shared()).toBe("draft");
    await keys("Control+u");
    await shows(/\$$/);
    await click("Share");
    expect([await text("#notice"), await page.locator("dialog").count()]).toEqual([
      expect.stringContaining("nothing to share"),
      0,
    ]);
    await run("echo ran");
    await keys("secret");
    await shows("$ secret");
    await keys("Control+c");
    await shows(/\^C\n\/project \$$/);
    expect(await shared()).toBe("echo ran #1");
  });

  test("the examples work in any directory, and more than once", async () => {
    const { page, control, keys, shows, text, run } = staged.person;
    await run("cd /tmp");
    for (const [name, output] of [
      ["A pipeline", / 1 \/\n\/tmp \$$/],
      ["An edit", /\*\.js\n\/tmp \$$/],
      ["An edit", /\*\.js\n\/tmp \$$/],
      ["A question", /TIMEOUT=30\n\/tmp \$$/],
    ]) {
      await keys("Control+l");
      await shows(/^\/tmp \$$/);
      await control(name).press("Enter");
      if (name === "A question") await control("Allow once").press("Enter");
      await shows(output);
      expect(await text("#status")).toBe("exit 0");
    }
    expect(await page.locator("#diffs code").allTextContents()).toHaveLength(3);
    await run("cd /project");
  });

  test("an always answer is taken back, and all else stays", async () => {
    const { page, control, click, keys, reload, atPrompt, text, run } = staged.person;
    await keys("Control+l", "kept=yes; mkdir config/a; touch config/a/b", "Enter");
    await control("Always allow").press("Enter");
    await eventually(() => text("dialog .asked")).toContain("config/a/b");
    await control("Always deny").press("Enter");
    await atPrompt();
    await click("Policy");
    await click(/^Forget always allow/);
    await eventually(() => page.locator("#learnt .tag").allTextContents()).toEqual(["always deny"]);
    await reload();
    const asked = run("touch config/c 2>&-; echo $? $kept config/?");
    await control("Deny once").press("Enter");
    expect(await asked).toBe("1 yes config/a");
  });

  test("the deadline shown is the one in force, and jobs end only by agreement", async () => {
    const { page, control, click, keys, shows, text, run } = staged.person;
    await keys("Control+l", "sleep 100 & echo begun; read", "Enter");
    await shows(/^begun$/m);
    expect(await page.isDisabled("#deadline")).toBe(true);
    await keys("Enter");
    await click("Policy");
    await page.fill("#policy-text", '{ "default": "deny" }');
    for (const change of [
      () => page.selectOption("#deadline", "1 second"),
      () => click("Use it"),
      () => control("An endless loop").press("Enter"),
    ]) {
      await change();
      expect(await text("dialog")).toContain("End the background jobs?");
      await page.keyboard.press("Escape");
      await eventually(() => page.inputValue("#deadline")).toBe("120000");
    }
    expect(await run("jobs -r | wc -l")).toBe("1");
    await page.selectOption("#deadline", "1 second");
    await click("End the jobs");
    await page.locator("#jobs").waitFor({ state: "hidden" });
    expect(await run("jobs; sleep 100")).toMatch(/^nacre: .*timeoutMs \(1000\)/);
    await page.selectOption("#deadline", "2 minutes");
  });

  test("an error in the policy scrolls into view", async () => {
    const { page, click } = staged.person;
    const isInView = () =>
      page.locator("#policy-ink mark").evaluate((mark) => {
        const [inner, outer] = [mark, mark.closest(".scroll")].map((box) => box.getBoundingClientRect());
        return inner.top >= outer.top && inner.bottom <= outer.bottom;
      });
    await click("Policy");
    for (const ask of [() => click(/^Line 101/), () => page.press("#policy-text", "Control+Enter")]) {
      await page.fill("#policy-text", `{${"\n".repeat(100)}"default": "maybe"${"\n".repeat(100)}}`);
      await page.locator("#policy .scroll").evaluate((box) => box.scrollTo(0, 0));
      expect(await isInView()).toBe(false);
      await ask();
      expect(await isInView()).toBe(true);
    }
  });

  test("the trace lists commands that were not found", async () => {
    const { click, text, run } = staged.person;
    await click("Trace");
    await run("nosuch one; echo two | xargs absent");
    await eventually(() => text("#events")).toMatch(/not found\s+nosuch one.*not found\s+absent two/s);
  });

  test("the trace keeps denials, however many events follow", async () => {
    const { click, text, run } = staged.person;
    await click("Trace");
    await run("for n in {1..2000}; do ((n == 900)) && : 2>&- <.env; : $n; done; echo end");
    await eventually(() => text("#events")).toMatch(/^denied\s+reading \/project\/.env.*echo end/s);
  });
});
