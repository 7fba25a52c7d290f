import type { Server } from "../../../../model/api.js";
import type { OperationPlan, Plan } from "../../../../plan/plan.js";
import { bestMatches, Router } from "../../../../runtime/server/router.js";
import { mediaTypesOf } from "../../../../spec/lower/media-types.js";
import { UsageError } from "../../../terminal/usage-error.js";
import { shown } from "../../../../support/paths.js";
import { basesOf } from "../../../../plan/values/bases.js";
import { Sightings, type Sighting } from "../sightings.js";
import { entriesOf, type Entry } from "./har-entries.js";
import { PrivateWords, withoutPrivateData } from "./privacy.js";
import { replay } from "./replay.js";

interface Route {
  readonly method: string;
  readonly path: string;
  readonly multiSegment: readonly string[];
  readonly operation: OperationPlan;
}

function routerOf({ operations, servers }: Plan): Router<Route> {
  const router = new Router<Route>();
  for (const operation of operations) {
    const { method, path, parameters } = operation;
    const multiSegment = parameters
      .filter((one) => one.multiSegment)
      .map(({ name }) => name);
    for (const base of ["", ...basesOf([...servers, ...operation.servers])]) {
      router.add({ method, path, multiSegment, operation }, base);
    }
  }
  return router;
}

function hostOf({ url, variables }: Server): string | undefined {
  const filled = variables.reduce(
    (text, one) => text.replaceAll(`{${one.name}}`, () => one.default),
    url,
  );
  return URL.canParse(filled) ? new URL(filled).host : undefined;
}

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

/**
 * The drift in a file of recorded traffic. A browser records other sites too, so where the file has calls to one of
 * the spec's own servers, only those count.
 */
export async function readHar(path: string, plan: Plan): Promise<Sighting[]> {
  const router = routerOf(plan);
  const ownHosts = new Set(plan.allServers.map(hostOf));
  const schemeNames = plan.schemes.flatMap((scheme) =>
    scheme.kind === "apiKey" ? scheme.parameter.toLowerCase() : [],
  );
  const privateWords = new PrivateWords(schemeNames);
  let atOwnHost: Sightings | undefined;
  let elsewhere: Sightings | undefined;
  let lacksBodies = false;
  for await (const entry of entriesOf(path)) {
    privateWords.learnFrom(entry);
    const { url, method } = entry;
    const operations = bestMatches(
      router.find(url.pathname, url.search),
      method,
    )
      .map(({ route }) => route.operation)
      .filter((operation) => operation.method === method);
    if (operations.length === 0 || !isAnswer(entry)) continue;
    lacksBodies ||= !entry.body;
    if (!entry.body) continue;

    const sightings = ownHosts.has(url.host)
      ? (atOwnHost ??= new Sightings())
      : (elsewhere ??= new Sightings());
    const verdicts = await Promise.all(
      operations.map((operation) => replay(responseOf(entry), operation, plan)),
    );
    // Where operations share a URL, an answer that fits one of them is no drift.
    if (verdicts.some((reports) => reports.length === 0)) continue;
    for (const report of verdicts[0]!) {
      sightings.add({
        ...report,
        issues: report.issues.map((issue) =>
          withoutPrivateData(issue, privateWords),
        ),
      });
    }
  }
  const found = atOwnHost ?? elsewhere;
  if (found) {
    // A later entry may have shown a word to be private.
    const safe = new Sightings();
    for (const sighting of found.all) {
      const issue = withoutPrivateData(sighting.issue, privateWords);
      safe.addSighting({ ...sighting, issue });
    }
    return safe.all;
  }
  throw new UsageError(
    lacksBodies
      ? `${shown(path)} holds no bodies of the spec's operations. Save the HAR file with content.`
      : `${shown(path)} holds no call of an operation of the spec. Each URL must be a path of the spec, alone or after a server's path.`,
  );
}
