import { expect, test } from "vitest";
import { project } from "./client.ts";

test("`changes` does not show what a file held that may not be read", async () => {
  const rule = '[[permit.rules]]\naction = "deny"\nmatch = { kind = "path", access = "read", glob = "**/notes.*" }\n';
  const { stdio } = project({ ".nacre.toml": rule, "notes.a": "hush\n", "notes.b": "hush hush\n" });
  const { bash, call, questions } = await stdio();
  expect(await bash("rm notes.a; echo new >notes.b; echo two >>a.txt")).toBe("[no output]");
  const shown = await call("changes");
  expect(shown).not.toContain("hush");
  expect(shown).toMatch(/deleted +notes\.a.*\+two\n\[the patch leaves out 2 files that you may not read]/s);
  await call("apply");
  expect(questions[0]).toContain("-hush hush");
});

test("the person is shown what a new repository would have git run", async () => {
  const { stdio, nacre } = project();
  const { bash, call, questions } = await stdio();
  await bash("git init -q src; cd src; git config core.pager from-config; echo from-hook >.git/hooks/pre-commit");
  await bash(
    "echo unused >.git/hooks/a.sample; ln -s ../from-link .git/modules; mkdir b; echo gitdir: from-file >b/.git",
  );
  await call("apply");
  const { stdout, stderr } = nacre("diff");
  expect(stdout).toBe("");
  for (const shown of [questions[0], stderr]) {
    expect(shown.match(/from-\w+/g)?.sort()).toEqual(["from-config", "from-file", "from-hook", "from-link"]);
    expect(shown).not.toContain("unused");
  }
});

test("a repository that the person makes while the server runs is guarded", async () => {
  const { stdio, write } = project();
  const { bash } = await stdio();
  await bash(":");
  write("cloned/.git/config", "");
  expect(await bash("echo x >cloned/.git/config")).toMatch(/^FAILED .*git would later run/s);
});

test("one client cannot read what another has saved, even if the project holds the state directory", async () => {
  const { stdio } = project();
  const [first, second] = await Promise.all([1, 2].map(() => stdio(["--project-root", ".."])));
  await first.bash("echo mine >b");
  expect(await second.bash("ls .local/state; find .local -type f -exec wc -c {} +")).toMatch(
    /^FAILED nacre\n(?!.*\.session)/s,
  );
});
