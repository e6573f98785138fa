import { smallUtilities, utilities } from "./utilities.ts";

export interface Workload {
  readonly script: string;
  /** How often one round runs the script, in one shell. */
  readonly calls?: number;
}

const calls = {
  echo: { calls: 200, script: "echo hello" },
  explore: { calls: 50, script: "cd src/m3 && ls | head -20 && wc -l < f1.ts; cd ../.." },
  view: { calls: 50, script: "nl -ba src/m3/f7.ts | sed -n '10,30p'" },
  edit: {
    calls: 50,
    script: "cat > note.txt <<'E'\nalpha\nbeta\nE\nsed -i 's/beta/gamma/' note.txt && grep -n gamma note.txt",
  },
};

const language = {
  arithmetic: { script: "s=0; for ((i=0;i<90000;i++)); do ((s+=i*i%7)); done; echo $s" },
  test: { script: 'i=0; while [ "$i" -lt 40000 ]; do i=$((i+1)); done; echo $i' },
  functions: {
    script:
      "fib(){ local n=$1 a; if ((n<2)); then r=$n; return; fi; fib $((n-1)); a=$r; fib $((n-2)); r=$((a+r)); }; fib 19; echo $r",
  },
  strings: {
    script:
      'n=0; for i in {1..15000}; do p=/usr/lib/pkg$i/file.tar.gz; b=${p##*/}; d=${p%/*}; u=${d//\\//_}; x="${b%%.*}${u^^}"; ((n+=${#x})); done; echo $n',
  },
  arrays: {
    script:
      'declare -A m; a=(); for i in {1..20000}; do a+=("v$i"); m[k$((i%97))]=$i; done; n=0; for v in "${a[@]}"; do [[ $v == *7 ]] && ((++n)); done; echo $n ${#m[@]} ${m[k5]}',
  },
  substitution: { script: 'f(){ echo "<$1>"; }; for i in {1..1000}; do x=$(f $i); done; echo $x' },
  read: {
    script:
      "n=0; while IFS=, read -r id city amount; do case $city in b*) ((n+=amount));; esac; done < small.csv; echo $n",
  },
};

const pipelines = {
  "echo-tr": { script: "for i in {1..1000}; do x=$(echo item$i | tr a-z A-Z); done; echo $x" },
  "echo-cut": { script: 'for i in {1..1000}; do x=$(echo "a,$i,c" | cut -d, -f2); done; echo $x' },
  "printf-sed": { script: `for i in {1..1000}; do x=$(printf '%s\\n' "f$i.txt" | sed 's/txt/md/'); done; echo $x` },
};

const tools = {
  "grep-literal": { script: "grep -c /api/orders/77 access.log" },
  "grep-regex": { script: `grep -E '"(POST|PUT) /api/[a-z]+/[0-9]+" 50[0-9]' access.log | wc -l` },
  "grep-tree": { script: "grep -rniI 'todo.*cache' src | sort | tail -3" },
  sed: { script: `sed -E 's/^([0-9.]+) .*" ([0-9]+) .*/\\2 \\1/' access.log | tail -2` },
  awk: { script: "awk '{n[$6]++; b[$6]+=$7} END{for(k in n) print k, n[k], b[k]}' access.log | sort" },
  top: { script: "cut -d' ' -f1 access.log | sort | uniq -c | sort -k1,1nr -k2 | head -5" },
  words: { script: "tr -cs 'a-zA-Z' '\\n' < access.log | tr A-Z a-z | wc -l" },
  jq: { script: "jq -c 'group_by(.city) | map({city: .[0].city, total: (map(.amount) | add)})' orders.json" },
  find: { script: "find src -name '*7.ts' -type f | xargs wc -l | sort -k2 | tail -2" },
  diff: { script: "sed '0~500s/,/;/' small.csv > changed.csv; diff -u small.csv changed.csv | grep -c '^[-+][0-9]'" },
};

/** Other kinds of work, which keep the tuning general. */
const mixed = {
  shunit2: { script: "bash suite.sh 2>&1 | tail -4" },
  "sort-keys": { script: "sort -k6,6n -k7,7nr -k1,1 access.log | tail -3" },
  "sort-csv": { script: "sort -t, -k2,2 -k3,3n -s small.csv | cut -d, -f2,3 | uniq | wc -l" },
  tar: { script: "tar -czf src.tgz src && tar -tzf src.tgz | wc -l" },
  gzip: { script: "gzip -c access.log | gunzip | wc -c" },
  rg: { script: "rg -n 'compute\\(99\\d' src | sort | tail -2" },
  "awk-print": { script: `awk -F, '$3 > 100 { sub(/^b/, "B", $2); printf "%s %05d\\n", $2, $3 }' small.csv | tail -2` },
  "jq-lines": { script: `jq -r '.[] | select(.amount > 100) | "\\(.id) \\(.city)"' orders.json | tail -2` },
  "unicode-grep": { script: "grep -ciE 'москва [[:alpha:]]+ größe' prose.txt" },
  "unicode-sed": { script: "sed 's/é/e/g; s/東京/Tokyo/' prose.txt | wc -mw" },
  "unicode-awk": {
    script: "awk '{ n += length($2); s[toupper(substr($1, 1, 2))]++ } END { print n, length(s) }' prose.txt",
  },
  "unicode-sort": { script: "tr ' ' '\\n' < prose.txt | sort | uniq -c | sort -nr | head -3" },
};

/** These run in this repository's own directory. */
const disk = {
  "disk-rg": { script: "rg -n 'function\\* \\w+' packages | sort | tail -2" },
  "disk-grep": { script: "grep -rl --include='*.ts' SystemError packages | sort | tail -2" },
  "disk-find": { script: "find node_modules/.pnpm -name '*.json' -type f | wc -l" },
  "disk-find-size": { script: "find node_modules/.pnpm -type f -size +100k | wc -l" },
};

export type Group = "calls" | "language" | "tools" | "mixed" | "disk" | "pipelines" | "utilities" | "small";

export const workloads: Record<Group, Record<string, Workload>> = {
  calls,
  language,
  tools,
  mixed,
  disk,
  pipelines,
  utilities,
  small: smallUtilities,
};

/** A group's workloads: all of them, unless `only` names some. */
export function select(group: Group, only: readonly string[]): [string, Workload][] {
  return Object.entries(workloads[group]).filter(([name]) => only.length === 0 || only.includes(name));
}

/** Commands that read standard input, and should hold no more of it as it grows. */
export const streamingScripts: readonly string[] = [
  "cat",
  "grep -E 'orders/[0-9]+7'",
  "sed -E 's/[0-9]+$/N/'",
  "awk '{ n[$6]++; print $1 }'",
  "cut -d' ' -f1 | uniq",
  "tr a-z A-Z | wc",
  "tail -n 5",
  "jq -R length",
  "gzip -1 | gunzip",
];
