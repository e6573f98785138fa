import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { prepareToolchains } from "../../src/programs/toolchains/toolchains.ts";
import { directoryWith } from "./project.ts";

function prepare(home, env = {}, mounted = []) {
  const git = { config: "", ignores: "" };
  const toolchains = prepareToolchains({
    project: home,
    home: "/home/user",
    mounted,
    git,
    env: { HOME: home, ...env },
  });
  onTestFinished(toolchains.close);
  const sourceOf = (place) => toolchains.binds.find(({ at }) => at === place).host;
  const directory = join(sourceOf("/etc/npmrc"), "../..");
  return { ...toolchains, directory, setting: (name) => readFileSync(join(directory, name), "utf8") };
}

const settings = {
  ".npmrc":
    'registry=https://me:SECRET@npm.test/\n@our:registry = "https://our.test/?key=SECRET"\n//npm.test/:_authToken=SECRET\nfund=false\nhttps-proxy=http://me:SECRET@proxy.test\n',
  ".config/pip/pip.conf":
    "[global]\nindex_url: https://SECRET@pip.test/simple\nextra-index-url =\n  https://a.test\n  https://me:SECRET@b.test\nproxy = http://me:SECRET@proxy.test\n",
  ".config/uv/uv.toml": '[[index]]\nurl = "https://me:SECRET@uv.test"\ndefault = true\n',
  ".cargo/config.toml":
    '[source.crates-io]\nreplace-with = "our"\n[registries.our]\nindex = "sparse+https://cargo.test/"\ntoken = "SECRET"\n[env]\nKEY = "SECRET"\n',
};

test.each([
  ["plain", (text) => text],
  ["with a mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("registries are passed on without credentials: %s", (_, save) => {
  const home = directoryWith(Object.fromEntries(Object.entries(settings).map(([name, text]) => [name, save(text)])));
  const { env, setting } = prepare(home, {
    GOPROXY: "https://me:SECRET@go.test,direct",
    PIP_INDEX_URL: "https://me:SEC/RET@pip.test",
    NPM_TOKEN: "SECRET",
  });
  expect(setting("etc/npmrc").split("\n")).toEqual(
    expect.arrayContaining(['registry="https://npm.test/"', '@our:registry="https://our.test/"', "fund=false"]),
  );
  expect(setting("etc/pip.conf")).toContain(
    "\nindex-url=https://pip.test/simple\nextra-index-url=https://a.test https://b.test\n",
  );
  expect(setting("etc/uv/uv.toml").trim()).toBe('[[index]]\nurl = "https://uv.test"\ndefault = true');
  expect(setting("cargo/config.toml").trim()).toBe(
    '[source.crates-io]\nreplace-with = "our"\n\n[registries.our]\nindex = "sparse+https://cargo.test/"',
  );
  expect(env.GOPROXY).toBe("https://go.test,direct");
  expect(JSON.stringify([env, ...["etc/npmrc", "pnpm/rc", "etc/pip.conf"].map(setting)])).not.toMatch(/SEC.?RET/);
});

test.each([
  ["https://npm.test/1a2B3c-AbCdEfGh1234567890/team/", "https://npm.test/withheld/team/"],
  ["https://a.test,https://b.test/x9KqLmPzRtVwYbNc/go", "https://a.test,https://b.test/withheld/go"],
  ["https://registry0123456789ab.test/artifactory/api/npm/our-remote-packages-2024/", undefined],
])("a token in a registry's path is withheld, and a name is not: %s", (url, shown = url) => {
  expect(prepare(directoryWith(), { GOPROXY: url }).env.GOPROXY).toBe(shown);
});

test("of the person's directories, only caches are shown, and none that the shell has mounted", () => {
  const files = [".cargo/registry/a", ".cargo/credentials.toml", ".npm/_cacache/a", "go/pkg/mod/a"];
  const home = directoryWith(Object.fromEntries(files.map((name) => [name, ""])));
  const { binds, layered, env, temporary } = prepare(home, {}, [`${home}/go`]);
  expect(layered.map(({ host }) => host)).toEqual([`${home}/.npm/_cacache`, `${home}/.cargo/registry`]);
  const written = [...binds.filter(({ writable }) => writable).map(({ host }) => host), env.GOMODCACHE];
  const own = [`${home}/.cache/nacre/caches`, ...temporary];
  expect(written.filter((path) => !own.some((directory) => path.startsWith(`${directory}/`)))).toEqual([]);
});

test("a project keeps its cache, and two sandboxes never share one", () => {
  const home = directoryWith({ ".npm/_cacache/a": "" });
  const cacheOf = ({ layered }) => layered[0].directory;
  const [first, second] = [prepare(home), prepare(home)];
  expect(cacheOf(second)).not.toBe(cacheOf(first));
  first.close();
  expect(cacheOf(prepare(home))).toBe(cacheOf(first));
});
