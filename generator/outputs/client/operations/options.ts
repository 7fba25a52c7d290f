import type { Content, Parameter, RequestBody } from "../../../model/api.js";
import type { Module, Statement } from "../../../kit/files/module.js";
import { StructureKind } from "../../../kit/files/morph.js";
import { docsFor, parameterNotes } from "../../../kit/text/notes.js";
import {
  block,
  either,
  mediaTypeType,
  optionalMember,
} from "../../../kit/text/syntax.js";
import { docComment, quote, typeKey } from "../../../kit/text/literals.js";
import { typeOf } from "../../../kit/printers/types.js";
import { runtimeType } from "../../../kit/files/symbols.js";
import { groupBy } from "../../../support/collections.js";
import { hasChoiceOfType, acceptChoices } from "../../../plan/outcomes.js";
import type { OperationPlan } from "../../../plan/plan.js";
import type { ParameterGroup } from "../../../plan/groups.js";

interface Member {
  readonly docs?: string[];
  readonly name: string;
  readonly type: string;
  readonly required: boolean;
}

function print({ docs = [], name, type, required }: Member): string {
  return (
    docComment(docs) +
    (required ? `${name}: ${type}` : optionalMember(name, type))
  );
}

function parameterMember(parameter: Parameter, module: Module): Member {
  const { name, schema, required } = parameter;
  const notes = parameterNotes(parameter);
  // The compiler finds such a member on every object, even where it is left out.
  const inherited =
    !required && name in Object.prototype && name !== "__proto__"
      ? [`${module.global("Object")}[${quote(name)}]`]
      : [];
  const type = either([typeOf(schema, module), ...inherited]);
  return { docs: docsFor(notes, schema), name: typeKey(name), type, required };
}

function groupMember(
  { name, required, parameters }: ParameterGroup,
  module: Module,
): Member {
  const members = [
    ...parameters.map((parameter) => print(parameterMember(parameter, module))),
    name === "headers" && "[name: string]: unknown",
  ];
  return { name, type: block(members, ";"), required };
}

function requestType(content: Content, module: Module): string {
  if (content.format === "bytes")
    return module.use(runtimeType("client", "Bytes"));
  const type = typeOf(content.schema, module);
  return content.format === "lines"
    ? `${module.global("ReadonlyArray")}<${type}> | ${module.global("AsyncIterable")}<${type}>`
    : type;
}

/** The members for a body, once for each type that it may have. The first needs no `contentType`. */
function bodyChoices(
  { contents, required, description }: RequestBody,
  module: Module,
): Member[][] {
  const byType = groupBy(contents, (content) => requestType(content, module));
  const hasChoice = hasChoiceOfType(contents);
  return [...byType].map(([type, ofType], index) => [
    { docs: docsFor({ description }), name: "body", type, required },
    ...(hasChoice
      ? [
          {
            name: "contentType",
            type: either(
              ofType.map(({ mediaType }) => mediaTypeType(mediaType)),
            ),
            required: index > 0,
          },
        ]
      : []),
  ]);
}

/** An interface, unless the body's type depends on `contentType`. */
export function optionsDeclaration(
  operation: OperationPlan,
  module: Module,
): Statement {
  const name = operation.names.options;
  const base = module.use(runtimeType("client", "CallOptions"));
  const choices = operation.body ? bodyChoices(operation.body, module) : [];
  const accepted = acceptChoices(operation).usual.map(quote);
  const members = [
    ...operation.groups.map((group) => groupMember(group, module)),
    ...(choices.length === 1 ? choices[0]! : []),
    ...(accepted.length > 0
      ? [{ name: "accept", type: either(accepted), required: false }]
      : []),
  ];
  if (members.length > 0 && choices.length < 2) {
    return {
      kind: StructureKind.Interface,
      name,
      isExported: true,
      extends: [base],
      properties: members.map(({ docs, name, type, required }) => ({
        docs,
        name,
        type: required ? type : either([type, "undefined"]),
        hasQuestionToken: !required,
      })),
    };
  }
  const parts = [
    base,
    members.length > 0 && block(members.map(print), ";"),
    choices.length > 0 &&
      `(${choices.map((choice) => block(choice.map(print), ";")).join(" | ")})`,
  ];
  return {
    kind: StructureKind.TypeAlias,
    name,
    isExported: true,
    type: parts.filter(Boolean).join(" & "),
  };
}
