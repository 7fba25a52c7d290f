import * as addressFormats from "../runtime/address-formats.js";
import * as arrays from "../runtime/arrays.js";
import * as checks from "../runtime/checks.js";
import * as conditions from "../runtime/conditions.js";
import * as equality from "../runtime/equality.js";
import * as formats from "../runtime/formats.js";
import * as numbers from "../runtime/numbers.js";
import * as objects from "../runtime/objects.js";
import * as remember from "../runtime/remember.js";
import * as revive from "../runtime/revive.js";
import * as strings from "../runtime/strings.js";
import * as timeFormats from "../runtime/time-formats.js";
import * as unevaluated from "../runtime/unevaluated.js";
import * as unions from "../runtime/unions.js";

const MODULES = {
  "address-formats": addressFormats,
  arrays,
  checks,
  conditions,
  equality,
  formats,
  numbers,
  objects,
  remember,
  revive,
  strings,
  "time-formats": timeFormats,
  unevaluated,
  unions,
};

type Modules = typeof MODULES;

/** The name of a runtime function that guards are made of. */
export type Helper = {
  [Name in keyof Modules]: keyof Modules[Name];
}[keyof Modules];

type Implementation = (...args: unknown[]) => boolean;

/** Each helper with the module that a client imports it from. */
export const HELPERS = Object.fromEntries(
  Object.entries(MODULES).flatMap(([file, exports]) =>
    Object.entries(exports).map(([name, run]) => [
      name,
      { module: `runtime/${file}`, run },
    ]),
  ),
) as Record<Helper, { module: string; run: Implementation }>;

/** The string formats that `formats: true` asserts. */
export const FORMATS: ReadonlyMap<string, Helper> = new Map([
  ["byte", "isBase64"],
  ["date", "isFullDate"],
  ["date-time", "isDateTime"],
  ["duration", "isDuration"],
  ["email", "isEmail"],
  ["hostname", "isHostname"],
  ["idn-email", "isIdnEmail"],
  ["idn-hostname", "isIdnHostname"],
  ["ipv4", "isIpv4"],
  ["ipv6", "isIpv6"],
  ["iri", "isIri"],
  ["iri-reference", "isIriReference"],
  ["json-pointer", "isJsonPointer"],
  ["regex", "isRegex"],
  ["relative-json-pointer", "isRelativeJsonPointer"],
  ["time", "isTime"],
  ["uri", "isUri"],
  ["uri-reference", "isUriReference"],
  ["uri-template", "isUriTemplate"],
  ["uuid", "isUuid"],
]);
