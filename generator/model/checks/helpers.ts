import * as addressFormats from "../../runtime/checks/address-formats.js";
import * as arrayProperties from "../../runtime/checks/array-properties.js";
import * as arrays from "../../runtime/checks/arrays.js";
import * as checks from "../../runtime/checks/checks.js";
import * as conditions from "../../runtime/checks/conditions.js";
import * as enums from "../../runtime/checks/enums.js";
import * as equality from "../../runtime/checks/equality.js";
import * as formats from "../../runtime/checks/formats.js";
import * as inlineProperties from "../../runtime/checks/inline-properties.js";
import * as numbers from "../../runtime/checks/numbers.js";
import * as objects from "../../runtime/checks/objects.js";
import * as opened from "../../runtime/checks/opened.js";
import { isScalarOf } from "../../runtime/checks/own-scalars.js";
import * as plainProperties from "../../runtime/checks/plain-properties.js";
import * as properties from "../../runtime/checks/properties.js";
import * as remember from "../../runtime/checks/remember.js";
import { isBigInt, isDate } from "../../runtime/checks/revive.js";
import * as strings from "../../runtime/checks/strings.js";
import * as tags from "../../runtime/checks/tags.js";
import * as timeFormats from "../../runtime/checks/time-formats.js";
import * as unevaluated from "../../runtime/checks/unevaluated.js";
import * as unions from "../../runtime/checks/unions.js";

const ALL = {
  ...addressFormats,
  ...arrayProperties,
  ...arrays,
  ...checks,
  ...conditions,
  ...enums,
  ...equality,
  ...formats,
  ...inlineProperties,
  ...numbers,
  ...objects,
  ...opened,
  ...plainProperties,
  ...properties,
  ...remember,
  isBigInt,
  isDate,
  isScalarOf,
  ...strings,
  ...tags,
  ...timeFormats,
  ...unevaluated,
  ...unions,
};

/** The name of a runtime function that guards are made of. */
export type Helper = keyof typeof ALL;

type Implementation = (...args: unknown[]) => boolean;

export const HELPERS = ALL as unknown as Record<Helper, Implementation>;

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
