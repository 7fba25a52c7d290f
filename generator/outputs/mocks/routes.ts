import { renamingFor } from "../../kit/printers/codecs.js";
import { dataKey, source } from "../../kit/printers/data-printer.js";
import { holdsRenamed } from "../../model/revival.js";
import { programRoute } from "../../plan/wire/routing.js";
import type { Module } from "../../kit/files/module.js";
import { contentCall, streamRulesOf } from "../../plan/values/contents.js";
import { printTerm } from "../../kit/printers/wire.js";
import { fieldStyles } from "../../plan/wire/styles.js";
import { answerFacts } from "../../plan/values/answer-facts.js";
import type { Content } from "../../model/api.js";
import { block, invoke } from "../../kit/text/syntax.js";
import { quote } from "../../kit/text/literals.js";
import { typeOf } from "../../kit/printers/types.js";
import { runtimeValue } from "../../kit/files/symbols.js";
import type { RecipePrinter } from "./printer.js";
import type { OperationPlan } from "../../plan/plan.js";
import { factsOf } from "../../model/facts.js";

/** What the runtime's makers assume. */
const USUAL_TYPES = {
  json: "application/json",
  text: "text/plain",
  bytes: "application/octet-stream",
};

function contentText(
  content: Content,
  subject: string,
  printer: RecipePrinter,
): string {
  const { module } = printer;
  const { schema } = content;
  const call = contentCall(content, printer.recipes);
  const { maker, mediaType } = call;
  const isWhole = maker === "json" || maker === "text" || maker === "bytes";
  const usual = isWhole ? USUAL_TYPES[maker] : "text/event-stream";
  const styles = maker === "form" && fieldStyles(content);
  const args = [
    ...(call.maker === "bytes" ? [] : [printer.print(call.recipe, subject)]),
    ...(mediaType === usual ? [] : [quote(mediaType)]),
    ...(styles ? [printTerm(styles, module)] : []),
  ];
  // A factory brings its own type, and a text is a string unless it stands for a number or a boolean.
  const isInferred =
    call.maker === "bytes" ||
    (maker === "text"
      ? factsOf(module.plan.api.definitions).types(schema).includes("string")
      : typeof call.recipe === "function");
  const type = isInferred ? "" : `<${typeOf(schema, module)}>`;
  const plain = invoke(module.use(runtimeValue("mock", maker)) + type, ...args);
  const wrapped = (inner: string, name: string, argument: unknown): string =>
    argument
      ? invoke(
          module.use(runtimeValue("mock", name)),
          inner,
          printer.print(argument, subject),
        )
      : inner;
  const framed = wrapped(plain, "framed", streamRulesOf(content));
  return wrapped(
    framed,
    "encodedContent",
    maker !== "bytes" && printer.recipes.codec(schema),
  );
}

function bodyNamesOf({ body }: OperationPlan, module: Module): unknown {
  const schema = body?.contents.find(({ format }) => format === "json")?.schema;
  return schema && holdsRenamed(schema, module.plan.api.definitions)
    ? source((subject) => renamingFor(schema, module, subject))
    : undefined;
}

/** The expression that describes an operation to the mock `fetch`. */
export function routeText(
  operation: OperationPlan,
  printer: RecipePrinter,
): string {
  // A recorded call has the program's names for the path's variables.
  const { method, path, bases, ...variables } = programRoute(operation);
  const name = operation.names.call;
  const responses = operation.responses.map(({ status, contents }) => {
    return `${dataKey(status)}: [${contents.map((content) => contentText(content, `${name} ${status}`, printer)).join(", ")}]`;
  });
  const rest = {
    bases,
    ...answerFacts(operation, printer.recipes),
    ...variables,
    bodyNames: bodyNamesOf(operation, printer.module),
  };
  const args = [
    quote(`${method} ${path}`),
    block(responses, ","),
    ...(Object.values(rest).some(Boolean) ? [printer.print(rest, name)] : []),
  ];
  return `${printer.module.use(runtimeValue("mock", "route"))}(${args.join(", ")})`;
}
