import { once } from "node:events";
import { createServer } from "node:http";
import { findSandbox } from "@x/host-node";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { project } from "./project.ts";

const lacksSandbox = !process.env.CI && (await findSandbox()).kind !== "bubblewrap";

/** A project whose person has the directory above it for a home. */
async function withPrograms(setUp, options = {}) {
  const place = project(setUp);
  const moved = Object.keys(process.env).filter((name) =>
    /^(XDG_|npm_config_|CARGO_HOME|GIT_CONFIG)|_proxy$/i.test(name),
  );
  for (const name of moved) vi.stubEnv(name, undefined);
  vi.stubEnv("HOME", place.top);
  onTestFinished(() => void vi.unstubAllEnvs());
  const open = () => place.open({ programs: { allow: ["*"] }, ...options });
  return { ...place, open, ...(await open()) };
}

async function serve(address) {
  const server = createServer((_, response) => response.end("served")).listen(0, address);
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `${address}:${server.address().port}`;
}

const get = (host) => `python3 -c 'import urllib.request as u; print(u.urlopen("http://${host}").read())' 2>/dev/null`;

describe.skipIf(lacksSandbox)("what a live sandbox is given (needs bubblewrap, git, npm and python3)", () => {
  test("programs and curl reach the listed hosts, and a refusal is told even with stderr closed", async () => {
    const [listed, own, other] = [await serve("127.0.0.2"), await serve("127.0.0.1"), await serve("127.0.0.2")];
    const { agent } = await withPrograms("", { network: { hosts: [listed, own] } });
    expect(await agent(`${get(listed)}; ${get(own)}; curl -s ${listed} ${own}`)).toBe(
      "b'served'\nb'served'\nservedserved",
    );
    expect(await agent(get(other))).toMatch(
      new RegExp(`^\\[python3: connecting to ${other}: .*--allow-host ${other}]\n$`),
    );
  });

  test.each([{ default: "allow" }, "none"])("the policy %j opens no host", async (policy) => {
    const { agent } = await withPrograms("", { policy });
    expect(await agent(get(await serve("127.0.0.2")))).toMatch(/^\[.*--allow-host/);
  });

  test("npm installs from the person's cache, sees no token, and writes to a cache that the project keeps", async () => {
    const { agent, workspace, open, person } = await withPrograms(`
      mkdir ../package; echo '{"name":"tiny","version":"1.0.0"}' > ../package/package.json; tar czf ../tiny.tgz -C .. package
      printf 'audit=false\\nupdate-notifier=false\\n//npm.test/:_authToken=SECRET\\n' > ~/.npmrc; npm cache add ../tiny.tgz
      echo '{"dependencies":{"tiny":"1.0.0"}}' > package.json
      entry='"version":"1.0.0","resolved":"http://127.0.0.1:9/tiny.tgz","integrity":"sha512-'$(sha512sum < ../tiny.tgz | cut -c1-128 | tr a-f A-F | basenc --base16 -d | base64 -w0)'"'
      echo '{"lockfileVersion":3,"packages":{"":{"dependencies":{"tiny":"1.0.0"}},"node_modules/tiny":{'$entry'}}}' > package-lock.json`);
    const cache = "find ~/.npm -type f | sort";
    const before = person(cache);
    const look = `dash -c 'grep -rs SECRET "$NPM_CONFIG_CACHE/../.npmrc" /etc/npmrc ~; echo kept > "$NPM_CONFIG_CACHE/_cacache/own"'`;
    expect(await agent(`npm ci --offline -s; ls node_modules; ${look}`)).toBe("tiny\n");
    await workspace.close();
    expect(person(cache)).toBe(before);
    expect(await (await open()).agent(`dash -c 'cat "$NPM_CONFIG_CACHE/_cacache/own"'`)).toMatch(/^kept\n/);
  }, 30_000);

  test("real git has the person's name and ignored files, and a script's own settings win", async () => {
    const { agent } = await withPrograms("mkdir -p ~/.config/git; echo '*.swp' > ~/.config/git/ignore");
    const script =
      "touch a.swp; git status -s; git config user.name; git config --global user.name Own; git config user.name";
    expect(await agent(script)).toBe("Dev\nOwn\n");
  });

  test.each(["staged", "direct"])(
    "%s: remotes and tracking are kept, and no key that names a program",
    async (writes) => {
      const setUp = "git init -q --bare r.git; echo r.git > .git/info/exclude; sleep 0.03";
      const { agent, workspace, person } = await withPrograms(setUp, { writes });
      const script =
        "git remote add origin ./r.git; git push -qu origin main; git checkout -qb f origin/main; git branch -m g";
      expect(await agent(script)).toBe("");
      expect(await agent("git config core.pager less")).toContain("hooks and configuration");
      if (writes === "staged") await workspace.apply();
      expect(person("git status -sb")).toBe("## g...origin/main\n");
      expect(person("cat .git/config")).not.toContain("less");
    },
  );

  test.each(["staged", "direct"])("a work tree is added and removed, with %s writes", async (writes) => {
    const { agent, workspace, person } = await withPrograms("", { writes });
    const removed = "git worktree add -q .trees/x; git worktree remove .trees/x";
    expect(await agent(`git worktree add -q .trees/w -b w; ${removed}`)).toBe("");
    if (writes === "staged") await workspace.apply();
    expect(person("git -C .trees/w status -sb; ls .git/worktrees")).toBe("## w\nw\n");
  });

  test.each(["staged", "direct"])("a work tree cannot be led to another repository, with %s writes", async (writes) => {
    const { agent, workspace, person } = await withPrograms("", { writes });
    await agent("dash -c 'mkdir -p .git/worktrees/w; echo ../../../other > .git/worktrees/w/commondir'");
    if (writes === "staged") await workspace.apply();
    expect(person("find .git -name commondir")).toBe("");
  });

  test.each([
    "echo ../../../other > .git/worktrees/w/commondir",
    "ln .git/worktrees/w/commondir .git/twin; echo ../../../other > .git/twin; rm .git/twin",
  ])("nor can one that a program has added on the disk: %s", async (script) => {
    const { agent, person } = await withPrograms("", { writes: "direct" });
    expect(await agent(`git worktree add -q .trees/w; dash -c '${script}'; echo $?`)).toMatch(/^126\n.*may not make/);
    expect(person("find .git -name commondir")).toBe("");
  });

  test("programs read the committed version of a blocked file, but not of one that a rule denies", async () => {
    const setUp = "echo fixture | tee a.pem > denied; git add -A; git commit -qm keys; echo local | tee a.pem > b.pem";
    const rules = [{ action: "deny", match: { kind: "path", access: "read", glob: "**/denied" } }];
    const { agent } = await withPrograms(setUp, { protect: { rules } });
    expect(await agent("dash -c 'cat a.pem b.pem denied 2>/dev/null'")).toBe("fixture\n");
  });
});
