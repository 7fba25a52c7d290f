// Runs the wire plan with the runtime that clients get, and no generated code.
import { wireCheck, writtenWireCheck } from "../../model/checks/evaluate.js";
import type { Check } from "../../runtime/checks/walk.js";
import type { Call, Client, Input } from "../../runtime/client/call-types.js";
import type { CallError } from "../../runtime/client/call-error.js";
import { call } from "../../runtime/client/call.js";
import type { Operation } from "../../runtime/client/operation.js";
import { own } from "../../runtime/wire/members.js";
import type { OperationPlan, Plan } from "../plan.js";
import type { Accept } from "./accept.js";
import { schemeTerm } from "./credentials.js";
import { FUNCTIONS } from "./functions.js";
import type { CheckTerm, Term } from "./terms.js";
import { wireOf } from "./wire.js";

/** Lets a command watch what is checked, or check it in another way. */
export type WrapCheck = (check: Check, term: CheckTerm) => Check;

/** The readings that stand for those of values which JSON lacks. */
const AS_JSON = {
  asBigInt: FUNCTIONS.wire.asNumber,
  asDate: FUNCTIONS.client.asText,
};

function acceptFor(
  accept: Accept | undefined,
  options: Input,
): string | undefined {
  if (typeof accept !== "object") return accept;
  const stream = own(options[accept.in] as object, accept.name);
  const isStreamed = accept.byDefault ? stream !== false : stream;
  return isStreamed ? accept.streamed : accept.whole;
}

/** What a printed term would be at run time. */
export function liveValue(
  term: Term,
  plan: Plan,
  wrap: WrapCheck = (check) => check,
): unknown {
  const valueOf = (inner: Term): unknown => liveValue(inner, plan, wrap);
  switch (term.kind) {
    case "literal":
      return term.value;
    case "pattern":
      return term.pattern;
    case "list":
      return term.items.map(valueOf);
    case "record":
      return Object.fromEntries(
        term.members.map(([key, member]) => [key, valueOf(member)]),
      );
    case "scheme":
      return valueOf(schemeTerm(term.scheme));
    case "check": {
      const checkOf = term.isWritten ? writtenWireCheck : wireCheck;
      return wrap(checkOf(term.schema, plan.api.definitions), term);
    }
    case "function": {
      const run = (own(AS_JSON, term.name) ??
        own(FUNCTIONS[term.part], term.name)) as CallableFunction;
      return term.args ? run(...term.args.map(valueOf)) : run;
    }
  }
}

/** What the generated function gives the runtime for these options. Values are as JSON holds them: a date is text. */
export function liveOperation(
  operation: OperationPlan,
  plan: Plan,
  options: Input = {},
  wrap?: WrapCheck,
): Operation {
  const { request, accept, responses } = wireOf(operation, plan);
  return {
    ...(liveValue(request, plan, wrap) as Operation),
    accept: acceptFor(accept, options),
    responses: liveValue(responses, plan, wrap) as Operation["responses"],
  };
}

/** Calls an operation as its generated function would. `client.baseUrl` says where. */
export function callOperation(
  client: Client,
  options: Input,
  operation: OperationPlan,
  plan: Plan,
  wrap?: WrapCheck,
): Call<unknown, CallError> {
  return call(client, options, liveOperation(operation, plan, options, wrap));
}
