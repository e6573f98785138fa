import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { lacksChromium } from "@x/testing";
import { describe, expect, test } from "vitest";
import { call, say, scriptedModel, stalling } from "./model.ts";
import { eventually, stage } from "./visit.ts";

describe.skipIf(lacksChromium())("the playground (needs Chromium)", () => {
  const stall = stalling();
  const steps = [
    call("bash", { command: "grep -m1 '^# ' docs/limits.md" }),
    call("read_file", { path: "LICENSE" }),
    say("By one ", "budget.\x1b[2J"),
  ];
  const model = scriptedModel((question, step, signal) => (question === "slowly" ? stall.step(signal) : steps[step]));
  const staged = stage({ model, source: fileURLToPath(new URL("../../..", import.meta.url)) });

  test("the pipeline example, and its trace", async () => {
    const { click, shows, text } = staged.person;
    await click("A pipeline");
    await shows(/16 \/checkout\n +1 \/cart/);
    await eventually(() => text("#events")).toMatch(/read\s+\/project\/logs\/access.log.*uniq -c\s+exit 0/s);
  });

  test("the hidden rm is refused", async () => {
    const { click, shows, text, run } = staged.person;
    await click("A hidden rm");
    await shows(/rm: the rule .* refuses it.*Today is/s);
    await eventually(() => text("#verdicts")).toMatch(/deny\s+rm -rf \/project\/src/);
    expect(await text("#tree")).toContain("CommandSubstitution");
    expect(await run("ls src")).toBe("cart.js\npaints.js");
  });

  test("the endless loop meets a deadline that does not last", async () => {
    const { page, click, shows, atPrompt, text } = staged.person;
    await click("An endless loop");
    await shows("stopped at the limit timeoutMs (1000)");
    await atPrompt();
    expect([await text("#status"), await page.inputValue("#deadline")]).toEqual(["exit 124", "120000"]);
  });

  test("the edit is reviewed, and applied to one file and undone in the other", async () => {
    const { click, text, run } = staged.person;
    await click("An edit");
    await eventually(() => text("#diffs")).toMatch(
      /-export function priceOf\(colour\).*\+export function priceOf\(color\)/s,
    );
    await click("Apply src/cart.js");
    await eventually(() => text("#change-summary")).toBe("1 pending change");
    await click("Undo all");
    await eventually(() => text("#change-summary")).toBe("Nothing is pending.");
    expect(await run("grep -rl colour src")).toBe("src/paints.js");
  });

  test("a question takes each of the four answers, Escape refuses, and Ctrl-C stops the script", async () => {
    const { page, click, keys, shows, text, run } = staged.person;
    await click("A question");
    expect(await text("dialog")).toContain("writing /project/config/shop.conf");
    await click("Allow once");
    await eventually(() => text("#diffs")).toContain("+RETRIES=5");
    await keys("while :; do echo >config/b; done", "Enter");
    await page.locator("dialog button:focus").press("Control+c");
    await shows(/aborted\n\/project \$$/);
    const statuses = run("for _ in 1 2 3 4; do echo 2>&- >>config/shop.conf a; echo -n $?; done");
    await page.locator("dialog").press("Escape");
    await click("Deny once");
    await click("Always allow");
    expect(await statuses).toBe("1100");
    await keys("mkdir config/a; touch config/a/{b,c} 2>&-; echo status $?", "Enter");
    await click("Always deny");
    await shows("status 1");
    await click("Policy");
    await eventually(() => text("#learnt")).toMatch(/always allow.*config\/\*.*always deny.*config\/a\/\*/s);
  });

  test("the policy shows its errors in place, and holds once it is used", async () => {
    const { page, click, text, run } = staged.person;
    await click("Policy");
    await page.fill("#policy-text", '{\n"default": "maybe" }');
    expect([await text("#policy-ink mark"), await text("#policy-faults")]).toEqual([
      '"maybe"',
      expect.stringMatching(/^Line 2: default: /),
    ]);
    expect(await page.isDisabled("#policy-use")).toBe(true);
    await page.fill(
      "#policy-text",
      '{"default":"allow","rules":[{"action":"deny","match":{"kind":"cmd-name","name":"date"}}]}',
    );
    await click("Use it");
    await eventually(() => text("#policy-state")).toContain("In force");
    expect(await run("date")).toContain("refuses it");
  });

  test("files are dropped in and downloaded, and names and output stay text", async () => {
    const { page, click, text, run } = staged.person;
    const name = "<img src=x>é.txt";
    for (const content of ["<b>first</b>", "second"]) {
      await page.evaluate(
        ([name, content]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([content], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        [name, content],
      );
      await eventually(() => text("#viewer")).toContain(content);
    }
    await click(name);
    await eventually(() => text("#viewer")).toContain("<b>first</b>");
    const [download] = await Promise.all([page.waitForEvent("download"), click("Download")]);
    expect(readFileSync(await download.path(), "utf8")).toBe("<b>first</b>");
    expect(await run("cat '<img src=x>é.txt' *-2.txt")).toBe("<b>first</b>second");
    await run("cp '<img src=x>é.txt' '<b>copy'");
    await click("Changes");
    expect(await text("#diffs")).toMatch(/<b>copy.*\+<b>first<\/b>/s);
    expect(await page.locator("main img, main b").count()).toBe(0);
  });

  test("agent shows each tool call, and Ctrl-C stops the server's work", async () => {
    const { click, keys, shows, atPrompt } = staged.person;
    await click("An agent");
    await shows(/● bash grep .*\n {2}# Limits\n● read_file LICENSE\n {2}MIT.*more lines\nBy one budget.␛\[2J\n/s);
    await keys("agent slowly", "Enter");
    await shows("Thinking");
    await keys("Control+c");
    await stall.aborted;
    await atPrompt();
  });

  test("a reload keeps files, state, changes, history and the policy, until a reset", async () => {
    const { page, click, keys, shows, atPrompt, text, run } = staged.person;
    await run("cd src; greet() { echo hello; }; echo text >new.txt");
    await page.reload();
    await atPrompt();
    await keys("ArrowUp");
    await shows("/project/src $ cd src; greet()");
    await keys("Control+c");
    expect(await run("greet; cat new.txt; $(echo date) 2>&-; echo $?")).toBe("hello\ntext\n126");
    await click("Changes");
    expect(await text("#diffs")).toContain("src/new.txt");
    const other = await staged.person.anotherTab();
    await other.click("Reset");
    await Promise.all([page.waitForEvent("load"), other.page.press("dialog .primary", "Enter")]);
    await other.page.close();
    await atPrompt();
    expect(await run("ls src; date -d @0 +%Y")).toBe("cart.js\npaints.js\n1970");
  });

  test("a link's script and policy are shown, and used only when agreed to", async () => {
    const { page, click, shows, text, run } = staged.person;
    const fields = new URLSearchParams({ script: "echo >linked; ls", policy: '{ "default": "deny" }' });
    await page.goto("about:blank");
    await page.goto(`${staged.server.url}#${fields}`);
    expect(await text("dialog")).toMatch(/echo >linked; ls.*"deny"/s);
    await page.keyboard.press("Enter");
    expect(await run("ls -d linked src 2>&-")).toBe("src");
    await page.goto(`${staged.server.url}#${fields}`);
    await click("Run it with this policy");
    await shows(/ls: .*default/);
    await click("Share");
    expect(await page.inputValue("dialog input")).toBe(`${staged.server.url}#${fields}`);
  });
});
