import {
  API_CLIENT,
  asType,
  block,
  eachMember,
  entryValue,
  groupBy,
  invoke,
  moduleValue,
  StructureKind,
  valueKey,
  type Family,
  type Kit,
  type Module,
  type OperationPlan,
  type Output,
} from "../../kit/index.js";
import { membersOf, type Member, type Owner } from "./members.js";
import { sdkNamesOf, type Group } from "./names.js";

const ENTRY = "sdk";

function pathWith(suffix: string): Family<OperationPlan> {
  return eachMember((operation, plan) => {
    if (suffix && !operation.paging) return undefined;
    const { group, name } = sdkNamesOf(plan).methods.get(operation)!;
    return `${group ? `${group.key}.` : ""}${name}${suffix}`;
  });
}

const paths = ["", "Pages", "Items"].map(pathWith);

const variables = new WeakMap<Module, Pick<Owner, "client" | "options">>();

function ownerOf(module: Module, type: string): Owner {
  if (!variables.has(module))
    variables.set(module, {
      client: module.local("client"),
      options: module.local("options"),
    });
  return { module, type, ...variables.get(module)! };
}

/** An operation, and the name of its method. */
type Method = readonly [OperationPlan, string];

function membersFor(methods: readonly Method[], owner: Owner): Member[] {
  return methods.flatMap(([operation, name]) =>
    membersOf(operation, name, owner),
  );
}

function addGroup(
  group: Group,
  methods: readonly Method[],
  module: Module,
): void {
  const owner = ownerOf(module, group.type);
  const members = membersFor(methods, owner);
  module.add(
    {
      kind: StructureKind.Interface,
      name: group.type,
      isExported: true,
      methods: members.flatMap(({ signatures }) => signatures),
    },
    {
      kind: StructureKind.Function,
      name: group.factory,
      isExported: true,
      docs: ["Makes this group alone, so that a bundle holds no other."],
      parameters: [{ name: owner.client, type: module.use(API_CLIENT) }],
      returnType: group.type,
      statements: `return ${block(
        members.map(({ property }) => property),
        ",",
      )};`,
    },
  );
}

function addSdk(
  groups: readonly Group[],
  methods: readonly Method[],
  kit: Kit,
): void {
  const module = kit.module(ENTRY);
  const owner = ownerOf(module, "Sdk");
  const symbols = groups.map(({ key, type, factory, module: home }) => ({
    key: valueKey(key),
    type: asType(entryValue(home, type)),
    factory: entryValue(home, factory),
  }));
  module.reexport(...symbols.flatMap(({ type, factory }) => [factory, type]));
  const members = membersFor(methods, owner);
  const properties = [
    ...symbols.map(
      ({ key, factory }) =>
        `${key}: ${invoke(module.use(factory), owner.client)}`,
    ),
    ...members.map(({ property }) => property),
  ];
  const createClient = module.use(entryValue("client", "createClient"));
  const settings = module.local("clientOptions");
  // The spec may have a `ClientOptions` of its own, and ours is then not exported.
  const settingsType = module.plan.clientNames.has("ClientOptions")
    ? `${module.global("Parameters")}<typeof ${createClient}>[0]`
    : module.use(asType(moduleValue("client", "ClientOptions")));
  const client = invoke(createClient, settings);
  module.add(
    {
      kind: StructureKind.Interface,
      name: owner.type,
      isExported: true,
      properties: symbols.map(({ key, type }) => ({
        name: key,
        type: module.use(type),
        isReadonly: true,
      })),
      methods: members.flatMap(({ signatures }) => signatures),
    },
    {
      kind: StructureKind.Function,
      name: "createSdk",
      isExported: true,
      docs: ["Makes a client whose operations are methods, by group."],
      parameters: [
        { name: settings, type: settingsType, hasQuestionToken: true },
      ],
      returnType: owner.type,
      statements: [
        properties.length > 0
          ? `const ${owner.client} = ${client};`
          : `${client};`,
        `return ${block(properties, ",")};`,
      ],
    },
  );
}

/** `sdk.ts`: the operations as the methods of an object, and a file in `sdk/` for each group. */
export const output: Output = {
  entry: ENTRY,
  claims: (plan) => [
    { names: ["Sdk", "createSdk"], path: "" },
    ...sdkNamesOf(plan).groups.map(({ key, type, factory }) => ({
      names: [type, factory],
      path: `${key}.`,
    })),
    ...paths,
  ],
  emit(plan, kit) {
    const { groups, methods } = sdkNamesOf(plan);
    const byGroup = groupBy(
      plan.operations,
      (one) => methods.get(one)!.group?.key ?? "",
    );
    const present = groups.filter((group) => byGroup.has(group.key));
    const methodsOf = (key: string): Method[] =>
      byGroup.get(key)?.map((one) => [one, methods.get(one)!.name]) ?? [];
    // Groups whose keys give one file name share that file.
    for (const [path, own] of groupBy(present, ({ module }) => module)) {
      const operations = own.flatMap(({ key }) => byGroup.get(key)!);
      const print = (module: Module): void => {
        for (const group of own) addGroup(group, methodsOf(group.key), module);
      };
      kit.excerpt(`${path}.ts`, operations, print, { given: own });
    }
    addSdk(present, methodsOf(""), kit);
  },
};
