import { encodeBase64 } from "@x/codecs";
import { jsonLine, type Result } from "../../result.ts";
import { bodyOf, failureOf, type Reply } from "../http.ts";

/** A reply's status and headers beside its body. The command prints it even for a failure, which may say when to retry. */
export function envelopeResult(reply: Reply, url: URL): Result {
  // A cookie is a credential, and those stay outside the sandbox.
  const headers = Object.fromEntries([...reply.headers].filter(([name]) => name !== "set-cookie"));
  const head = { status: reply.status, headers, links: linksOf(reply.headers.get("link") ?? "", url) };
  return {
    failure: reply.ok ? undefined : failureOf(reply).message,
    output() {
      const body = bodyOf(reply, { decimals: true });
      return jsonLine(
        body instanceof Uint8Array ? { ...head, body: null, base64: encodeBase64(body) } : { ...head, body },
      );
    },
    value() {
      if (!reply.ok) throw failureOf(reply);
      return { ...head, body: bodyOf(reply) };
    },
  };
}

/** The first target of each relation in a `Link` header, as an absolute URL. */
function linksOf(header: string, base: URL): Record<string, string> {
  const links = new Map<string, string>();
  for (const [, target = "", parameters = ""] of header.matchAll(/<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^,"])*)/g)) {
    const settings = [...parameters.matchAll(/;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;]+))/g)];
    const [, , quoted, bare] = settings.find(([, name]) => /^rel$/i.test(name!)) ?? [];
    for (const relation of (quoted ?? bare ?? "").toLowerCase().match(/\S+/g) ?? [])
      if (!links.has(relation) && URL.canParse(target, base)) links.set(relation, new URL(target, base).href);
  }
  return Object.fromEntries(links);
}
