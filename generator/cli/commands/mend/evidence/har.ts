import type { OperationPlan, Plan } from "../../../../plan/plan.js";
import { routerOf } from "../../../../plan/wire/routing.js";
import { bestMatches } from "../../../../runtime/server/routing/router.js";
import { mediaTypesOf } from "../../../../spec/lower/body-formats.js";
import { UsageError } from "../../../terminal/usage-error.js";
import { shown } from "../../../../support/paths.js";
import { Sightings, type Sighting } from "../sightings.js";
import { entriesOf, type Entry } from "./har-entries.js";
import { chooseHosts } from "./hosts.js";
import { isStrayPage } from "./pages.js";
import { PrivateWords, withoutPrivateData } from "./privacy.js";
import { replay } from "./replay.js";

/** A redirect, a 304 and a request that was never answered say nothing of a body. */
function isAnswer({ status }: Entry): boolean {
  return (status >= 200 && status < 300) || (status >= 400 && status < 600);
}

function responseOf({ status, contentType, body }: Entry): Response {
  // The recorder has decoded the text, so its charset no longer holds.
  const [mediaType] = mediaTypesOf(contentType ?? "");
  const isEmpty = body!.length === 0 || status === 204 || status === 205;
  return new Response(isEmpty ? null : new Uint8Array(body!), {
    status,
    headers: mediaType ? { "content-type": mediaType } : {},
  });
}

/** Entries of a recording that say nothing of the API. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
  readonly count: number;
}

const NO_BODY = "with no recorded body";

/** Why a call of these operations is no evidence, if it is none. */
function whySkipped(
  entry: Entry,
  operations: readonly OperationPlan[],
): string | undefined {
  if (operations.length === 0 || entry.isAsset) return "of no operation";
  if (!isAnswer(entry)) return "with a redirect or no answer";
  if (!entry.body) return NO_BODY;
  const isPage = operations.every((operation) =>
    isStrayPage(operation, entry.contentType, entry.body),
  );
  return isPage ? "with an HTML page" : undefined;
}

/** What the entries of one host show. */
interface Traffic {
  readonly sightings: Sightings;
  calls: number;
}

/** The drift in a file of recorded traffic. A browser records other sites too, so only the API's hosts count. */
export async function readHar(
  path: string,
  plan: Plan,
  namedHosts: readonly string[],
): Promise<{ sightings: Sighting[]; skipped: Skipped[] }> {
  const file = shown(path);
  const router = routerOf(plan, (operation) => ({ operation }));
  const schemeNames = plan.schemes.flatMap((scheme) =>
    scheme.kind === "apiKey" ? scheme.parameter.toLowerCase() : [],
  );
  const privateWords = new PrivateWords(schemeNames);
  const byHost = new Map<string, Traffic>();
  const skipped = new Map<string, number>();
  const skip = (reason: string, count = 1): void =>
    void skipped.set(reason, (skipped.get(reason) ?? 0) + count);

  for await (const entry of entriesOf(path)) {
    if (!entry) {
      skip("with no method, URL or status");
      continue;
    }
    privateWords.learnFrom(entry);
    const { url, method } = entry;
    const operations = bestMatches(
      router.find(url.pathname, url.search),
      method,
    )
      .map(({ route }) => route.operation)
      .filter((operation) => operation.method === method);
    const reason = whySkipped(entry, operations);
    if (reason) {
      skip(reason);
      continue;
    }
    const traffic = byHost.get(url.host) ?? {
      sightings: new Sightings(),
      calls: 0,
    };
    byHost.set(url.host, traffic);
    traffic.calls++;
    const verdicts = await Promise.all(
      operations.map((operation) => replay(responseOf(entry), operation, plan)),
    );
    // Where operations share a URL, an answer that fits one of them is no drift.
    if (verdicts.some((reports) => reports.length === 0)) continue;
    for (const report of verdicts[0]!) traffic.sightings.add(report);
  }

  const hosts = chooseHosts([...byHost.keys()], namedHosts, plan);
  if (byHost.size > 0 && hosts.length === 0) {
    throw new UsageError(
      `${file} has calls to ${[...byHost.keys()].join(", ")}, and none is known to be the API's. Name its host with --host.`,
    );
  }
  if (byHost.size === 0) {
    const all = [...skipped].map(([reason, count]) => `${count} ${reason}`);
    const advice = skipped.has(NO_BODY)
      ? "Save the HAR file with content."
      : "Each URL must be a path of the spec, alone or after a server's path.";
    throw new UsageError(
      `${file} holds no call of an operation of the spec that can be used. Its entries: ${all.join(", ")}. ${advice}`,
    );
  }
  // Any entry, also a later one, may have shown a word to be private.
  const safe = new Sightings();
  for (const [host, { sightings, calls }] of byHost) {
    if (!hosts.includes(host)) skip("of another host", calls);
    else
      for (const sighting of sightings.all) {
        const issue = withoutPrivateData(sighting.issue, privateWords);
        safe.addSighting({ ...sighting, issue });
      }
  }
  return {
    sightings: safe.all,
    skipped: [...skipped].map(([reason, count]) => ({ file, reason, count })),
  };
}
