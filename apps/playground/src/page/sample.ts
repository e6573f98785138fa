export const projectRoot = "/project";

const pages = ["/", "/cart", "/checkout", "/", "/search", "/paints/teal", "/checkout", "/"];

const accessLog = Array.from({ length: 120 }, (_, index) => {
  const page = pages[(index * 5 + (index >> 3)) % pages.length]!;
  const fails = index % (page === "/checkout" ? 2 : page === "/" ? 29 : 7) === 0;
  const time = new Date(Date.UTC(2026, 0, 5, 9, 0, index * 23)).toISOString().slice(11, 19);
  return `${time} ${page} ${fails ? 502 : 200} ${20 + ((index * 37) % 180)}ms\n`;
}).join("");

export const sampleFiles = {
  "README.md": `# Paint shop

A small project to try nacre on. It lives in your
browser, and is still here after a reload.

Some things to type:

    grep -rn --color=always TODO src
    jq -C '.[] | select(.stock < 5)' data/paints.json
    ./report.sh
    cat .env
`,
  ".env": "PAYMENT_KEY=not-a-real-key\n",
  "config/shop.conf": "CURRENCY=EUR\nTIMEOUT=30\n",
  "data/paints.json": `[
  { "name": "teal", "price": 18, "stock": 12 },
  { "name": "ochre", "price": 14, "stock": 3 },
  { "name": "pearl", "price": 32, "stock": 0 }
]
`,
  "logs/access.log": accessLog,
  "report.sh": {
    mode: 0o755,
    content: `#!/bin/bash
set -euo pipefail

jq -r '.[] | "\\(.name) \\(.stock)"' data/paints.json |
  while read -r name stock; do
    tint=$((stock < 5 ? 31 : 32))
    printf '%-8s \\e[%dm%2d left\\e[0m\\n' "$name" "$tint" "$stock"
  done
`,
  },
  "src/cart.js": `import { priceOf } from "./paints.js";

export function total(cart) {
  let sum = 0;
  for (const { colour, tins } of cart) {
    sum += priceOf(colour) * tins;
  }
  // TODO: add delivery
  return sum;
}
`,
  "src/paints.js": `import paints from "../data/paints.json";

export function priceOf(colour) {
  return paints.find((p) => p.name === colour).price;
}

// TODO: mix two paints
`,
};

export const defaultPolicy = `{
  "default": "allow",
  "rules": [
    {
      "action": "deny",
      "match": {
        "kind": "argv-flags",
        "head": ["rm"], "anyOf": ["-r"]
      },
      "reason": "remove files by name"
    },
    {
      "action": "ask",
      "match": {
        "kind": "path", "access": "write",
        "glob": "**/config/**"
      },
      "reason": "the shop depends on it"
    },
    {
      "action": "deny",
      "match": {
        "kind": "path", "access": "read",
        "glob": "**/.env"
      },
      "reason": "it holds secrets"
    }
  ]
}
`;
