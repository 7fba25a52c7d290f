// An operation as the members of an object that holds a client.
import type { MethodSignatureStructure, OptionalKind } from "ts-morph";
import {
  docsOf,
  entryValue,
  hasNarrowings,
  invoke,
  narrowingsOf,
  operationDocs,
  optionsTypeOf,
  quote,
  signaturesOf,
  valueKey,
  type Module,
  type OperationPlan,
  type Signature,
} from "../../kit/index.js";

export interface Member {
  /** In the object's interface. */
  readonly signatures: OptionalKind<MethodSignatureStructure>[];
  /** In its literal. */
  readonly property: string;
}

/** The object that members are written for. */
export interface Owner {
  readonly module: Module;
  readonly type: string;
  /** The names of the variables for the client and for a call's options. */
  readonly client: string;
  readonly options: string;
}

function memberOf(
  name: string,
  target: string,
  signatures: readonly Signature[],
  docs: string[],
  { type, client, options }: Owner,
): Member {
  const call = invoke(target, client, options);
  const last = signatures.at(-1)!;
  return {
    signatures: signatures.map((signature, index) => ({
      // A plain `new` would begin a constructor's signature.
      name: name === "new" ? quote(name) : valueKey(name),
      docs: index === 0 ? docs : [],
      parameters: [
        {
          name: options,
          type: signature.options,
          hasQuestionToken: signature.isOptional,
        },
      ],
      returnType: signature.returnType,
    })),
    property:
      signatures.length === 1
        ? `${valueKey(name)}: (${options}) => ${call}`
        : `${valueKey(name)}: ((${options}${last.isOptional ? "?" : ""}: ${last.options}) => ${call}) as ${type}[${quote(name)}]`,
  };
}

function overloadsOf(operation: OperationPlan, module: Module): Signature[] {
  const narrowings = [...narrowingsOf(operation, module), undefined];
  return narrowings.map(signaturesOf(operation, module));
}

/** The method of an operation and, where it pages, its iterators. */
export function membersOf(
  operation: OperationPlan,
  name: string,
  owner: Owner,
): Member[] {
  const { module } = owner;
  const { names, deprecated, needsOptions } = operation;
  const wrap = (
    member: string,
    exported: string,
    docs: string[],
    overloads?: Signature[],
  ): Member => {
    const target = module.use(entryValue(operation.module, exported));
    const signature = {
      options: module.use(optionsTypeOf(operation)),
      isOptional: !needsOptions,
      returnType: `${module.global("ReturnType")}<typeof ${target}>`,
    };
    return memberOf(member, target, overloads ?? [signature], docs, owner);
  };
  const overloads = hasNarrowings(operation, module.plan)
    ? overloadsOf(operation, module)
    : undefined;
  const method = wrap(name, names.call, operationDocs(operation), overloads);
  if (!names.items || !names.pages) return [method];
  const docs = (text: string): string[] =>
    docsOf([`${text} {@link ${name}}.`, deprecated && "@deprecated"]);
  return [
    method,
    wrap(`${name}Pages`, names.pages, docs("Every page of")),
    wrap(`${name}Items`, names.items, docs("The items of every page of")),
  ];
}
