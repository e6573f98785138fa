import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lacksSandbox, project } from "./project.ts";

const [first = 1, count = 6] = process.env.NACRE_SEEDS?.split("+").map(Number) ?? [];
const steps = 45;
const files = ["f1", "f2", "d/f3", "d/f4", "d/e/f5"];
const setUp = `mkdir -p d/e; for f in ${files.join(" ")}; do for i in 1 2 3 4; do printf '%s\\n' "slot$i" "$f $i" "$f" "$i"; done > $f; done
  git add -A; git commit -qm files; git branch side`;

/** Every line and subject that the files, the index and the history hold. It works in both shells. */
const everything = `grep -rhE '^[AP][0-9]+$' . --exclude-dir=.git || true; git diff --cached
  git log --all -p --format=%s; for stash in $(git stash list | cut -d: -f1); do git diff "$stash^" "$stash"; done`;

const tokensIn = (text, owner) => new Set(text.match(new RegExp(`\\b${owner}\\d+\\b`, "g")));
const lacking = (wanted, found) => [...wanted].filter((token) => !found.has(token));

function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (size) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % size;
  };
}

/**
 * Each line and commit that either side makes is a token of its own, `A7` for the agent and `P8` for the person, and
 * neither removes one. So every token must stay somewhere, and none of the agent's may reach the disk unreviewed.
 */
async function play(seed, log, live) {
  const random = randomFrom(seed);
  const pick = (choices) => choices[random(choices.length)];
  const { person, open, session } = project(setUp);
  const options = { purpose: seed % 3 === 0 ? "one-call" : "many-calls", ...(live && { live }) };
  let side = await open(options);
  let serial = 0;
  let [agents, persons] = [new Set(), new Set()];
  const reviewed = new Set();

  const common = (owner) => {
    const [token, file] = [`${owner}${++serial}`, pick(files)];
    const edit = `[ ! -f ${file} ] || sed -i '/^slot${1 + random(4)}$/a ${token}' ${file}`;
    return [
      ...[edit, edit, edit, edit, `mkdir -p n${random(2)}; echo ${token} > n${random(2)}/${token.toLowerCase()}`],
      ...[
        "git add -A",
        `git add ${file}`,
        `git commit -qm ${token}`,
        `git commit -qam ${token}`,
        `${edit}; git commit -qam ${token}`,
      ],
      ...[
        `git checkout -q -b ${token.toLowerCase()}`,
        `git checkout -q ${pick(["main", "side"])}`,
        "git stash -q",
        "git status",
      ],
      `mv ${file} ${file}.${token.toLowerCase()}`,
    ];
  };
  const refusal = (error) => (error.name === "ApplyError" ? error.code : Promise.reject(error));
  const review = async () => {
    const text = await (await side.workspace.review({ binding: true, all: true })).text({ maxLines: Infinity });
    for (const token of tokensIn(text, "A")) reviewed.add(token);
    return text;
  };
  const actions = {
    async agent() {
      const script = pick(common("A"));
      // A real program makes the change, while a job holds every file open.
      const isReal = live && !script.includes("git ") && random(3) > 0;
      const holder = `dash -c 'cd d; exec tail -f ../f* f* e/f*' >/dev/null 2>&1 &`;
      const line = isReal ? `${holder} dash -c '${script.replaceAll("'", "'\\''")}'` : script;
      return `${line}\n${await side.agent(line)}`;
    },
    person() {
      const script = pick([
        ...common("P"),
        "git gc -q --prune=now",
        "git pack-refs --all",
        `git commit -q --allow-empty -m P${++serial}`,
      ]);
      // A person may throw their own work away, as a checkout can; nacre may not.
      const found = person(`{ ${script}\n} >/dev/null || true\n${everything}`);
      persons = tokensIn(found, "P");
      return script;
    },
    review,
    async apply() {
      if (random(3) > 0) await review();
      // With no review at all, a plain apply takes everything.
      const isBound =
        log.findLastIndex((line) => line.startsWith("review")) >
        log.findLastIndex((line) => /^(apply|discard): /.test(line));
      if (!isBound) await review();
      const before = person("git for-each-ref --format='%(objectname)' refs/heads").split("\n").filter(Boolean);
      const outcome = await side.workspace.apply().then(() => "done", refusal);
      expect(["done", "conflict", "outdated"]).toContain(outcome);
      expect(person(`git fsck --no-dangling 2>&1; git rev-list ${before.join(" ")} --not --branches`)).toBe("");
      return outcome;
    },
    async discard() {
      const paths = pick([undefined, [pick(files)], [pick(files)], [".git"]]);
      const outcome = await side.workspace.discard({ paths }).catch(refusal);
      agents = tokensIn(await side.agent(everything), "A");
      return `${paths} ${outcome}`;
    },
    /** What a kill leaves: the file as the last answered call left it, and part of what the next had appended. */
    async kill() {
      await side.agent(":");
      const answered = readFileSync(session);
      await side.agent("echo unanswered > lost");
      const appended = readFileSync(session).subarray(answered.length, -1);
      await side.workspace.close();
      writeFileSync(session, Buffer.concat([answered, appended.subarray(0, random(appended.length + 1))]));
      side = await open(options);
      expect(await side.agent("ls lost")).toContain("No such file");
    },
  };

  for (let step = 0; step < steps; step++) {
    const name = pick([
      ...Array(9).fill("agent"),
      ...Array(6).fill("person"),
      "review",
      "apply",
      "apply",
      "discard",
      "kill",
    ]);
    log.push(`${name}: ${await actions[name]()}`);
    if (name === "agent" || name === "kill" || random(2) === 0 || name === "apply") {
      const [seen, onDisk] = [(await side.workspace.shell.run(everything)).stdout, person(everything)];
      expect(lacking(agents, tokensIn(seen + onDisk, "A")), "the agent's, lost").toEqual([]);
      expect(lacking(persons, tokensIn(onDisk, "P")), "the person's, lost").toEqual([]);
      expect(lacking(tokensIn(onDisk, "A"), reviewed), "written unreviewed").toEqual([]);
      agents = tokensIn(seen, "A");
    }
  }
  const linesIn = (owner, sign) => {
    const history = person(`git log --all -p -M --diff-filter=M --format= --grep='^${owner}[0-9]'`);
    return new Set(history.match(new RegExp(`(?<=^[${sign}])P\\d+$`, "gm")));
  };
  // The agent may have committed a line that the person then stashed. That one was never the person's commit.
  const committed = lacking(linesIn("P", "+"), linesIn("A", "+"));
  const undone = committed.filter((token) => linesIn("A", "-").has(token));
  expect(undone, "the person's, undone by a commit of the agent's").toEqual([]);
}

const seeds = Array.from({ length: count }, (_, index) => first + index);

async function check(seed, live = false) {
  const log = [];
  await play(seed, log, live).catch((error) => {
    error.message += `\n${log.join("\n")}`;
    throw error;
  });
}

test.each(seeds)("an agent and a person lose nothing, seed %i", (seed) => check(seed));

test.skipIf(lacksSandbox).each(seeds.slice(0, count / 3))("nor do they with real programs, seed %i", (seed) =>
  check(seed, true),
);
