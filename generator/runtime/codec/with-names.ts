import { encodedBy, type Codec, type Renaming } from "../checks/codec.js";
import type { Finding } from "../checks/findings.js";
import type { Key } from "../checks/walk.js";
import { wireValue } from "../drift/defer.js";
import { keepingDeferred } from "./deferred.js";
import { mappingOf, type Mapping, type Names } from "./mapping.js";
import { mappingFor, renameKeys, undeclaredKey } from "./rename.js";

function wirePathIn(root: unknown, open: Mapping, path: readonly Key[]): Key[] {
  let holder = root;
  let inner: Mapping | undefined = open;
  return path.map((key) => {
    if (!inner || typeof holder !== "object" || !holder) return key;
    const mapping = mappingFor(holder, inner, "program", true);
    holder = wireValue(holder, key);
    if (typeof key === "number") {
      inner = mapping.ofItem(key);
      return key;
    }
    const field = mapping.fieldsBy("program").get(key);
    const wire = field?.wire ?? undeclaredKey(key, mapping, "program");
    inner = field ? field.inner : mapping.ofProperty(wire);
    return wire;
  });
}

function wireFindingIn(finding: Finding, mapping: Mapping): Finding {
  const { steps, choices } = finding;
  const root = steps[0]?.holder ?? finding.value;
  const path = steps.map(({ key }) => key);
  const keys = wirePathIn(root, mapping, path);
  return {
    ...finding,
    steps: steps.map((step, index) => ({ ...step, key: keys[index]! })),
    choices: choices.map((choice) => {
      if (!("property" in choice)) return choice;
      const toTag = [...path.slice(0, choice.depth), choice.property];
      return {
        ...choice,
        property: `${wirePathIn(root, mapping, toTag).at(-1)}`,
      };
    }),
  };
}

export function renamingOf(names: Names): Renaming {
  const mapping = mappingOf([names]);
  return {
    toProgram: (sent) => renameKeys(sent, mapping, "wire"),
    toWire: (value) => renameKeys(value, mapping, "program"),
    programKey(key) {
      let whole = mapping;
      while (whole.union) whole = whole.choosing(whole.union.any!);
      const field = whole.fieldsBy("wire").get(key);
      return field?.program ?? undeclaredKey(key, whole, "wire");
    },
    wirePath: (value, path) => wirePathIn(value, mapping, path),
    wireFinding: (finding) => wireFindingIn(finding, mapping),
  };
}

/** The codec of a value whose keys have other names on the wire. */
export function withNames(codec: Codec, table: Names): Codec {
  const names = renamingOf(table);
  const encode = (value: unknown): unknown =>
    keepingDeferred(value, names.toWire(encodedBy(codec, value)), (path) =>
      names.wirePath(value, path),
    );
  return Object.assign((value: unknown) => codec(value), { names, encode });
}
