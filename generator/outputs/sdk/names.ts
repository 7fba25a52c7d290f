// The group and the method of each operation.
import {
  Allotter,
  byText,
  camelCase,
  fileName,
  groupBy,
  identifier,
  isIdentifier,
  pascalCase,
  shortTag,
  stemsOf,
  withWholePlurals,
  wordsOf,
  type OperationPlan,
  type Plan,
} from "../../kit/index.js";

export interface Group {
  /** `pets` */
  readonly key: string;
  /** `PetsSdk` */
  readonly type: string;
  /** `createPetsSdk` */
  readonly factory: string;
  readonly module: string;
}

export interface Method {
  readonly name: string;
  /** Without one, the method is the SDK's own. */
  readonly group: Group | undefined;
}

export interface SdkNames {
  readonly groups: readonly Group[];
  readonly methods: ReadonlyMap<OperationPlan, Method>;
}

/** An object with `then` is taken for a promise, and the others are called on any object. */
const TAKEN = [
  "then",
  "constructor",
  "toString",
  "toJSON",
  "valueOf",
  "__proto__",
];

function keyOf({ sdkName, tags: [tag = ""] }: OperationPlan): string {
  const key = camelCase(withWholePlurals(sdkName?.group || shortTag(tag)));
  return key === "" || isIdentifier(key) ? key : identifier(key);
}

/** `listPetPhotos` in `pets` gives `listPhotos`. */
function lessGroup(name: string, group: string): string {
  const unsaid = stemsOf(group);
  const stems = stemsOf(name);
  const words = wordsOf(withWholePlurals(name)).filter((_, index) => {
    const at = unsaid.indexOf(stems[index]!);
    if (at !== -1) unsaid.splice(at, 1);
    return at === -1;
  });
  if (words.length === stems.length) return name;
  const [first = "", ...rest] = words;
  return camelCase(first) + pascalCase(rest.join(" "));
}

/** A method, with its iterators. */
function membersOf(name: string, { paging }: OperationPlan): string[] {
  return paging ? [name, `${name}Items`, `${name}Pages`] : [name];
}

/** Operations that want one name all keep their functions' names, so that a name never passes from one to another. */
function methodNames(
  operations: readonly OperationPlan[],
  group: string,
  taken: readonly string[],
): Map<OperationPlan, string> {
  const wishOf = ({ sdkName, names }: OperationPlan): string =>
    sdkName?.method
      ? camelCase(withWholePlurals(sdkName.method))
      : lessGroup(names.call, group);
  const claims = groupBy(
    operations.flatMap((one) => [
      ...new Set(
        [wishOf(one), one.names.call].flatMap((name) => membersOf(name, one)),
      ),
    ]),
    (name) => name,
  );
  const used = new Set(taken);
  const isFree = (name: string): boolean => !used.has(name);
  return new Map(
    operations.map((one) => {
      const wish = wishOf(one);
      const isUncontested =
        isIdentifier(wish) &&
        membersOf(wish, one).every(
          (name) => isFree(name) && claims.get(name)!.length === 1,
        );
      let name = isUncontested ? wish : one.names.call;
      while (!membersOf(name, one).every(isFree)) name += "_";
      for (const member of membersOf(name, one)) used.add(member);
      return [one, name];
    }),
  );
}

function settle(plan: Plan): SdkNames {
  // With `include: "used"`, names stay those of the whole API.
  const operations = [...plan.operations, ...plan.omitted].sort((a, b) =>
    byText(a.names.call, b.names.call),
  );
  const byKey = groupBy(operations, keyOf);
  const keys = [...byKey.keys()].filter(Boolean).sort(byText);
  const exports = new Allotter(["Sdk", "createSdk"]);
  const groups = keys.map((key): Group => ({
    key,
    type: exports.takeNearest(`${pascalCase(key)}Sdk`),
    factory: exports.takeNearest(`create${pascalCase(key)}Sdk`),
    module: `sdk/${fileName(key, "sdk")}`,
  }));
  const methods = [undefined, ...groups].flatMap((group) => {
    const key = group?.key ?? "";
    const names = methodNames(
      byKey.get(key) ?? [],
      key,
      group ? TAKEN : [...TAKEN, ...keys],
    );
    return [...names].map(
      ([operation, name]) => [operation, { name, group }] as const,
    );
  });
  return { groups, methods: new Map(methods) };
}

const settled = new WeakMap<Plan, SdkNames>();

export function sdkNamesOf(plan: Plan): SdkNames {
  if (!settled.has(plan)) settled.set(plan, settle(plan));
  return settled.get(plan)!;
}
