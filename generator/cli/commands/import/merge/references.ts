import { isRecord } from "../../../../support/json.js";
import { stepOf } from "../../../../spec/load/node.js";
import {
  fieldsOf,
  listOf,
  localSteps,
  SCHEMAS,
  visitObjects,
  type Fields,
} from "../fragment.js";

/** Gives the new name of a component, from its kind, such as `schemas`, and its name. */
export type Rename = (kind: string, name: string) => string;

function renamed(reference: string, rename: Rename): string {
  const [top, kind, name, ...inner] = localSteps(reference) ?? [];
  if (top !== "components" || !kind || name === undefined) return reference;
  const newName = rename(kind, name);
  if (newName === name) return reference;
  return ["#", top, kind, ...[newName, ...inner].map(stepOf)].join("/");
}

/** Without a `mapping`, a variant's tag is its name, so a new name needs an entry that keeps the old tag. */
function renameMapping(
  schema: Fields,
  discriminator: Fields,
  rename: Rename,
): void {
  const mapping = new Map(
    Object.entries(fieldsOf(discriminator.mapping)).map(([tag, target]) => {
      const text = String(target);
      return [tag, /[#/]/.test(text) ? text : SCHEMAS + text];
    }),
  );
  for (const { $ref } of listOf(schema.oneOf ?? schema.anyOf).map(fieldsOf)) {
    if (typeof $ref !== "string" || [...mapping.values()].includes($ref))
      continue;
    const tag = localSteps($ref)?.at(-1);
    if (tag && !mapping.has(tag) && renamed($ref, rename) !== $ref)
      mapping.set(tag, $ref);
  }
  if (mapping.size === 0) return;
  discriminator.mapping = Object.fromEntries(
    [...mapping].map(([tag, target]) => [tag, renamed(target, rename)]),
  );
}

/** Rewrites every use of a component in a value: references, discriminators and security requirements. */
export function renameUses(value: unknown, rename: Rename): void {
  // The mappings go first, as they read the references of the variants.
  visitObjects(value, (object) => {
    if (isRecord(object.discriminator))
      renameMapping(object, object.discriminator, rename);
  });
  visitObjects(value, (object) => {
    if (typeof object.$ref === "string")
      object.$ref = renamed(object.$ref, rename);
    if (!Array.isArray(object.security)) return;
    object.security = object.security.map((requirement) =>
      Object.fromEntries(
        Object.entries(fieldsOf(requirement)).map(([name, scopes]) => [
          rename("securitySchemes", name),
          scopes,
        ]),
      ),
    );
  });
}
