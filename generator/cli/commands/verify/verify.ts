// The order of a run. Valid requests come first, so that a limit on their number cuts off the least telling ones.
import type { Parameter } from "../../../model/api.js";
import { routeOf } from "../../../model/operation-words.js";
import { isSuccess } from "../../../model/status.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import type { DriftReport } from "../../../runtime/drift/report-types.js";
import { parseTemplate } from "../../../runtime/wire/templates.js";
import { Breaches } from "./breaches.js";
import { isRead, Stop, type Connection } from "./connection.js";
import { curlOf } from "./curl.js";
import { exchange, type Answered, type Unanswered } from "./exchange.js";
import {
  FOR_CREDENTIALS,
  judge,
  NOT_FOUND,
  needsCredentials,
  requestWords,
  type Departure,
} from "./judge.js";
import { Known } from "./known.js";
import { Owned } from "./owned.js";
import { Requests, type Probe, type Value } from "./requests.js";

interface Named {
  /** The name of its function. */
  readonly operation: string;
  readonly route: string;
}

export interface Finding extends Named, Departure {
  readonly curl: string;
}

export interface Gap extends Named {
  readonly reason: string;
}

interface Options {
  readonly seed: number;
  readonly given: ReadonlyMap<Parameter, Value>;
  /** The same spec with `formats` on. An answer must keep to its formats, though a server need not enforce those of a request. */
  readonly answers: Plan;
  readonly onProgress: (text: string) => void;
}

function named(operation: OperationPlan): Named {
  return { operation: operation.names.call, route: routeOf(operation) };
}

/** A list comes before its items, and on one path what creates comes before what reads. */
function byDependence(a: OperationPlan, b: OperationPlan): number {
  const variables = ({ path }: OperationPlan): number =>
    parseTemplate(path).names.length;
  const segments = ({ path }: OperationPlan): number => path.split("/").length;
  const rank = ({ method }: OperationPlan): number =>
    method === "POST" ? 0 : isRead(method) ? 1 : 2;
  return (
    variables(a) - variables(b) ||
    segments(a) - segments(b) ||
    rank(a) - rank(b)
  );
}

function whyUnreached(
  { values, isAnonymous }: Probe,
  answer: Answered | Unanswered,
): string {
  const { status } = answer;
  if (status === undefined) return answer.reason;
  const guessed = [...values]
    .filter(([one, { from }]) => one.in === "path" && !from)
    .map(([{ name }]) => `{${name}}`);
  if (FOR_CREDENTIALS.includes(status))
    return `${status}: ${isAnonymous ? "it needs credentials; give --header-env" : "the credentials were refused"}`;
  if (status === NOT_FOUND && guessed.length > 0)
    return `404: give ${guessed.join(" and ")} a value that exists on the server, with --param or as an example`;
  return status < 400
    ? `${status}: a redirect is not followed`
    : `${status} to a valid request`;
}

export class Verification {
  /** Why the run ended early. */
  stop: Stop | undefined;
  readonly #findings = new Map<string, Finding>();
  readonly #reports = new Map<string, DriftReport>();
  /** Why an operation has not answered with a success. */
  readonly #unreached = new Map<OperationPlan, string | undefined>();
  /** The requests, other than the first of each operation, that got no answer. */
  readonly unanswered: Gap[] = [];
  readonly #plan: Plan;
  readonly #connection: Connection;
  readonly #options: Options;
  readonly #requests: Requests;
  readonly #owned: Owned;
  readonly #known: Known;
  readonly #breaches: Breaches;

  constructor(plan: Plan, connection: Connection, options: Options) {
    this.#plan = plan;
    this.#connection = connection;
    this.#options = options;
    this.#requests = new Requests(plan, connection.target, options.seed);
    this.#owned = new Owned(plan, options.given);
    this.#known = new Known(plan, this.#requests, options.given, this.#owned);
    this.#breaches = new Breaches(plan.api.definitions, this.#requests);
  }

  get findings(): Finding[] {
    return [...this.#findings.values()];
  }

  get reports(): DriftReport[] {
    return [...this.#reports.values()];
  }

  get unreached(): Gap[] {
    return [...this.#unreached].map(
      ([operation, reason = "the run stopped before it"]) => ({
        ...named(operation),
        reason,
      }),
    );
  }

  async run(): Promise<void> {
    const all = this.#plan.operations.toSorted(byDependence);
    const allowed = all.filter(
      ({ method }) => isRead(method) || this.#connection.target.write,
    );
    for (const operation of all)
      this.#unreached.set(
        operation,
        allowed.includes(operation) ? undefined : "it needs --write",
      );
    try {
      const queues: Probe[][] = [];
      for (const operation of allowed.filter(
        ({ method }) => method !== "DELETE",
      ))
        queues.push(await this.#reach(operation));
      for (
        let round = 0;
        queues.some(({ length }) => length > round);
        round++
      ) {
        for (const probe of queues.flatMap((queue) => queue[round] ?? []))
          await this.#probe(probe);
      }
      // What is deleted is gone for every later request.
      for (const operation of allowed
        .filter(({ method }) => method === "DELETE")
        .reverse())
        await this.#delete(operation);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.stop = error;
    }
  }

  #validRequests(operation: OperationPlan): Probe[] {
    const isAnonymous = !this.#connection.hasCredentials;
    const target = this.#owned.changes(operation)
      ? this.#owned.targetOf(operation)
      : undefined;
    if (typeof target === "string") {
      this.#unreached.set(operation, target);
      return [];
    }
    return this.#known.valuesFor(operation, target).flatMap((values) => {
      const probe = this.#requests.least(operation, values);
      if (typeof probe !== "string") return { ...probe, isAnonymous, target };
      this.#unreached.set(operation, probe);
      return [];
    });
  }

  #othersBeside(valid: Probe): Probe[] {
    const isGuarded = needsCredentials(valid.operation) && !valid.isAnonymous;
    return [
      ...(isGuarded ? [{ ...valid, isAnonymous: true }] : []),
      ...this.#breaches.of(valid),
      ...this.#requests.fuller(valid),
    ];
  }

  /** Sends valid requests until one finds what its path names. Gives the requests that are then worth sending. */
  async #reach(operation: OperationPlan): Promise<Probe[]> {
    for (const probe of this.#validRequests(operation)) {
      const answer = await this.#send(probe);
      const { status } = answer;
      // A redirect that the spec declares is what the operation is for.
      if (
        status &&
        (isSuccess(status) ||
          (status < 400 && answer.declared?.status === status))
      ) {
        this.#unreached.delete(operation);
        this.#owned.learn(probe, answer);
        this.#known.learn(probe, answer);
        return this.#othersBeside(probe);
      }
      this.#unreached.set(operation, whyUnreached(probe, answer));
      if (status === NOT_FOUND) continue;
      return status && status >= 400 && !FOR_CREDENTIALS.includes(status)
        ? this.#othersBeside(probe)
        : [];
    }
    return [];
  }

  async #delete(operation: OperationPlan): Promise<void> {
    const [valid] = this.#validRequests(operation);
    for (const probe of valid ? this.#othersBeside(valid) : [])
      await this.#probe(probe);
    await this.#reach(operation);
  }

  async #probe(probe: Probe): Promise<void> {
    const answer = await this.#send(probe);
    if (answer.status !== undefined || !answer.wasSent) return;
    this.unanswered.push({
      ...named(probe.operation),
      reason: `${requestWords(probe)}: ${answer.reason}`,
    });
  }

  async #send(probe: Probe): Promise<Answered | Unanswered> {
    const connection = this.#connection;
    const { operation, route } = named(probe.operation);
    this.#options.onProgress(
      `${connection.sent} requests, ${this.#findings.size} findings: ${route}`,
    );
    const answer = await exchange(
      probe,
      { requests: this.#plan, answers: this.#options.answers },
      connection,
    );
    if (answer.status === undefined) return answer;
    const { departures, report } = judge(probe, answer);
    const fresh = departures.filter(
      ({ message }) => !this.#findings.has(`${operation} ${message}`),
    );
    if (report) this.#reports.set(JSON.stringify(report), report);
    for (const { kind, message } of fresh) {
      const curl = await curlOf(probe, this.#plan, connection.target);
      this.#findings.set(`${operation} ${message}`, {
        kind,
        operation,
        route,
        message: connection.masked(message),
        curl,
      });
    }
    return answer;
  }
}
