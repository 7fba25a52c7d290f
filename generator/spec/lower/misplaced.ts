// Fields that are spelt well but stand a level too high or too low, or belong to the other version.
import type { SpecNode } from "../load/node.js";
import type { Version } from "../load/spec.js";
import { METHODS, type ObjectKind } from "./fields.js";

interface Misplacement {
  readonly kinds: readonly ObjectKind[];
  readonly key: RegExp;
  /** Where it is one only in Swagger 2.0, or only in OpenAPI 3. */
  readonly major?: "2" | "3";
  /** The pointer, from the object, to what may say the same already. Nothing is lost where that exists. */
  readonly unless?: string;
  readonly mend: string;
}

const BODIES: readonly ObjectKind[] = ["response", "request body"];

const MISPLACEMENTS: readonly Misplacement[] = [
  {
    kinds: BODIES,
    key: /^schema$/,
    major: "3",
    unless: "/content",
    mend: "Put it under `content:` and a media type, such as `application/json:`.",
  },
  {
    kinds: BODIES,
    key: /^[\w*]+\/./,
    major: "3",
    unless: "/content",
    mend: "Put it under `content:`.",
  },
  {
    kinds: ["response"],
    key: /^content$/,
    major: "2",
    unless: "/schema",
    mend: "In Swagger 2.0, put `schema:` directly in the response.",
  },
  {
    kinds: ["operation"],
    key: /^requestBody$/,
    major: "2",
    unless: "/parameters",
    mend: "In Swagger 2.0, a body is a parameter with `in: body`.",
  },
  {
    kinds: ["operation", "response"],
    key: /^[1-5](\d\d|XX)$/,
    mend: "Put it directly under `responses:`.",
  },
  {
    kinds: ["path item"],
    key: /^(requestBody|responses)$/,
    mend: "Indent it, so that it is under its method.",
  },
  {
    kinds: ["operation"],
    key: new RegExp(
      `^(${METHODS.filter((one) => one !== "query").join("|")})$`,
    ),
    mend: "Put it directly under its path.",
  },
  {
    kinds: ["document", "path item", "operation"],
    key: /^\//,
    mend: "Put it directly under `paths:`.",
  },
  {
    kinds: ["document"],
    key: /^(securitySchemes|securityDefinitions)$/,
    major: "3",
    unless: "/components/securitySchemes",
    mend: "Put the schemes under `components:` and `securitySchemes:`.",
  },
  {
    kinds: ["components object"],
    key: /^(paths|security)$/,
    mend: "Put it at the top of the document.",
  },
];

/** Where an unknown field belongs, and whether ignoring it loses an operation, a schema or `security`. */
export function misplacementOf(
  field: SpecNode,
  kind: ObjectKind,
  version: Version,
): { mend: string; isLoss: boolean } | undefined {
  const found = MISPLACEMENTS.find(
    ({ kinds, key, major = "" }) =>
      kinds.includes(kind) && version.startsWith(major) && key.test(field.key),
  );
  if (!found) return undefined;
  const { mend, unless } = found;
  const isSaid = unless !== undefined && field.parent!.at(unless).exists;
  const isEmpty = field.members().length + field.items().length === 0;
  return { mend, isLoss: !isSaid && !isEmpty };
}
