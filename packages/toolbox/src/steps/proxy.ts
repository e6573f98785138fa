/** The commands whose output `rtk` shortens, and which it takes with their own arguments. */
const proxied = [
  /^git (status|diff|log|show|add|commit|push|pull|fetch|branch|stash)\b/,
  /^cargo (build|check|test|clippy)\b/,
  /^go (build|test|vet)\b/,
  /^docker (ps|images|logs)\b/,
  /^gh (pr|issue|run)\b/,
  /^(pytest|ruff|mypy)\b/,
];

export const proxyProgram = "rtk";

export function isProxied(argv: readonly string[]): boolean {
  const head = argv.slice(0, 2).join(" ");
  return proxied.some((pattern) => pattern.test(head));
}
