import {
  briefType,
  codeBlock,
  codeSpan,
  isStream,
  literal,
  propertyAccess,
  prose,
  type ApiResponse,
  type Content,
  type Module,
  type OperationPlan,
  type Parameter,
  type Plan,
  type RequestBody,
} from "../../kit/index.js";
import { exampleOf } from "./example.js";
import { lead, listItem, serverItem } from "./list-items.js";

function contentsText(contents: readonly Content[], plan: Plan): string {
  const texts = contents.map((content) => {
    const type = codeSpan(briefType(content.schema, plan));
    if (isStream(content)) return `a stream of ${type}`;
    const isPlain =
      contents.length === 1 && content.mediaType === "application/json";
    return isPlain ? type : `${type} as ${codeSpan(content.mediaType)}`;
  });
  return texts.join(" or ") || "no body";
}

function parameterItem(
  group: string,
  parameter: Parameter,
  plan: Plan,
): string {
  const { name, schema, required, deprecated, description } = parameter;
  const fallback = schema.notes?.default;
  return listItem(
    codeSpan(group + propertyAccess(name)),
    [
      codeSpan(briefType(schema, plan)),
      required && "required",
      deprecated && "deprecated",
      fallback !== undefined && `default ${codeSpan(literal(fallback))}`,
    ],
    description ?? schema.notes?.description,
  );
}

function bodyItem(
  { contents, required, description }: RequestBody,
  plan: Plan,
): string {
  return listItem(
    "`body`",
    [contentsText(contents, plan), required && "required"],
    description,
  );
}

function responseItem(
  { status, contents, description, headers = [] }: ApiResponse,
  plan: Plan,
): string {
  const label = status === "default" ? "Any other" : `${status}`;
  return [
    listItem(label, [contentsText(contents, plan)], description),
    ...headers.map((header) => parameterItem("declaredHeaders", header, plan)),
  ].join("\n  ");
}

function needsText({ security }: OperationPlan): string | false {
  const alternatives = security
    .filter((names) => names.length > 0)
    .map((names) => names.map(codeSpan).join(" and "));
  const verb = alternatives.length < security.length ? "Takes" : "Needs";
  return alternatives.length > 0 && `${verb} ${alternatives.join(" or ")}.`;
}

/** The blocks that describe one operation. */
export function operationBlocks(
  operation: OperationPlan,
  heading: string,
  page: Module,
): string[] {
  const { plan } = page;
  const { call, items, pages, error } = operation.names;
  const { method, path, summary, description, deprecated, body } = operation;
  const { successes, failures } = operation;
  const section = (title: string, rows: readonly string[]): string[] =>
    rows.length > 0 ? [title, rows.join("\n")] : [];
  const facts = [
    `${codeSpan(`${method} ${path}`)}.`,
    deprecated && "**Deprecated.**",
    needsText(operation),
    pages &&
      `${codeSpan(pages)} yields every page, and ${codeSpan(items!)} their items.`,
  ];
  const options = [
    ...operation.groups.flatMap(({ name, parameters }) =>
      parameters.map((parameter) => parameterItem(name, parameter, plan)),
    ),
    ...(body ? [bodyItem(body, plan)] : []),
  ];
  return [
    `${heading} ${codeSpan(call)}`,
    ...new Set([prose(summary ?? ""), lead(description)]),
    facts.filter(Boolean).join(" "),
    // Prettier would parse every example, which is most of the time that a page takes.
    `<!-- prettier-ignore -->\n${codeBlock("ts", exampleOf(operation, page))}`,
    ...section("Servers:", operation.servers.map(serverItem)),
    ...section("Options:", options),
    ...section(
      "Result:",
      successes.map((one) => responseItem(one, plan)),
    ),
    ...section(
      `Errors (${codeSpan(error)}):`,
      failures.map((one) => responseItem(one, plan)),
    ),
  ];
}
