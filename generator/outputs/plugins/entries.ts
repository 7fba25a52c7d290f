// What a plugin's exports stand for, which `diff`, `impact` and `include: "used"` need to know.
import type { Claimant, Family, Subject } from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import { capitalised } from "../../support/words.js";
import type { Script } from "./script.js";

interface Owner {
  readonly subject: Subject;
  /** The export's name, with `*` for the subject's. */
  readonly pattern: string;
}

/** `diff` pairs the names of two plans by their family, so each is made once. */
const families = new Map<string, Family>();
const namesBySubject = new WeakMap<Subject, Map<Family, string>>();

function familyOf(entry: string, { subject, pattern }: Owner): Family {
  const of = "method" in subject ? "operations" : "definitions";
  const key = `${entry} ${of} ${pattern}`;
  const family: Family = families.get(key) ?? {
    of,
    name: (one) => namesBySubject.get(one)?.get(family),
  };
  families.set(key, family);
  return family;
}

function subjectsByName({
  definitions,
  operations,
}: Plan): Map<string, Subject> {
  return new Map<string, Subject>([
    ...operations.map((one) => [capitalised(one.names.call), one] as const),
    ...definitions.map((one) => [one.names.type, one] as const),
    ...operations.map((one) => [one.names.call, one] as const),
  ]);
}

/** The subject with the longest name that stands in `name` as whole words. */
function ownerOf(
  name: string,
  subjects: ReadonlyMap<string, Subject>,
): Owner | undefined {
  const cuts = [...name.matchAll(/^|(?=[\p{Lu}_])|(?<=_)|$/gu)].map(
    ({ index }) => index,
  );
  const [longest] = cuts
    .flatMap((start) =>
      cuts.map((end) => ({ start, end, text: name.slice(start, end) })),
    )
    .filter(({ text }) => subjects.has(text))
    .sort((a, b) => b.text.length - a.text.length);
  return (
    longest && {
      subject: subjects.get(longest.text)!,
      pattern: `${name.slice(0, longest.start)}*${name.slice(longest.end)}`,
    }
  );
}

/** An export belongs to the operation or schema that it is named after. Any other may need every operation. */
export function entryOf(path: string, script: Script, plan: Plan): Claimant {
  const entry = path.replace(/\.\w+$/, "");
  const subjects = subjectsByName(plan);
  const calls = new Set(plan.operations.map(({ names }) => names.call));
  const fixed: string[] = [];
  const own = new Set<Family>();
  for (const [name, mentioned] of script.exports) {
    const isTable = [...mentioned].filter((one) => calls.has(one)).length > 1;
    const owner = isTable ? undefined : ownerOf(name, subjects);
    if (!owner) {
      fixed.push(name);
      continue;
    }
    const family = familyOf(entry, owner);
    const names = namesBySubject.get(owner.subject) ?? new Map();
    namesBySubject.set(owner.subject, names.set(family, name));
    own.add(family);
  }
  return {
    entry,
    claims: () => [...fixed, ...own],
    spans: Object.fromEntries(fixed.map((name) => [name, "operations"])),
  };
}
