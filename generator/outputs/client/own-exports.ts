import {
  runtimeType,
  runtimeValue,
  type ImportSymbol,
} from "../../kit/files/symbols.js";
import type { Plan } from "../../plan/plan.js";

const CLIENT_TYPES = [
  "ApiFailure",
  "AttemptContext",
  "Call",
  "CallOptions",
  "CallResult",
  "Credential",
  "CredentialContext",
  "FetchInit",
  "HttpFailure",
  "InvalidRequest",
  "InvalidResponse",
  "Login",
  "Middleware",
  "NetworkFailure",
  "RetryContext",
  "RetryOptions",
  "Success",
  "TimeoutFailure",
];

const DRIFT_TYPES = ["DriftIssue", "DriftMode", "DriftReport"];

/** What `index.ts` passes on from the runtime, where the spec has not taken the name. */
export function runtimeExports({ settings }: Plan): ImportSymbol[] {
  // Without these options, `JSON.parse` gives what the guards expect.
  const revives =
    settings.dates || settings.int64 === "bigint" || settings.scalars;
  return [
    ...CLIENT_TYPES.map((name) => runtimeType("client", name)),
    runtimeType("checks", "Issue"),
    ...(revives ? [runtimeValue("checks", "parseJson")] : []),
    runtimeValue("drift", "driftOf"),
    ...DRIFT_TYPES.map((name) => runtimeType("drift", name)),
    ...(settings.unions === "open" ? [runtimeType("drift", "UnknownTag")] : []),
  ];
}
