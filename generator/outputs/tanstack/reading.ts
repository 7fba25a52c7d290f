// Which operations can be queries.
import {
  contentsOf,
  isStream,
  quoted,
  suggestion,
  wordsOf,
  type Kit,
  type OperationPlan,
  type Plan,
} from "../../kit/index.js";

const READING_METHODS = new Set(["GET", "HEAD", "QUERY"]);

const READING_WORD = /^(?:count|find|get|list|lookup|query|retrieve|search)$/i;
const WRITING_WORD =
  /^(?:add|and|cancel|create|delete|insert|or|remove|run|save|set|start|update|upsert)$/i;

export function hasReadingMethod({ method }: OperationPlan): boolean {
  return READING_METHODS.has(method);
}

function namedQueries({
  settings: { tanstackQuery },
}: Plan): readonly string[] {
  return typeof tanstackQuery === "object" ? tanstackQuery.queries : [];
}

/** `searchPets`, `POST /pets/search` and `POST /pets:batchGet` do, and `getOrCreatePet` and `POST /pets/{id}/list-item` do not. */
function seemsToRead({ id, method, path, successes }: OperationPlan): boolean {
  const words = wordsOf(id ?? "");
  const lastInPath = path.endsWith("}") ? undefined : wordsOf(path).at(-1);
  return (
    method === "POST" &&
    [words[0], lastInPath].some((word) => READING_WORD.test(word ?? "")) &&
    ![...words, ...wordsOf(path).slice(-2)].some((word) =>
      WRITING_WORD.test(word),
    ) &&
    successes.every(({ status }) => status !== 201 && status !== 202) &&
    contentsOf(successes).length > 0
  );
}

/** A stream can be read once, so it cannot be cached. */
export function isQuery(operation: OperationPlan, plan: Plan): boolean {
  const { id, names, paging, successes } = operation;
  const contents = contentsOf(successes);
  const reads =
    hasReadingMethod(operation) ||
    paging !== undefined ||
    seemsToRead(operation) ||
    namedQueries(plan).some((name) => name === id || name === names.call);
  return reads && (contents.length === 0 || !contents.every(isStream));
}

export function reportUnknownQueries(plan: Plan, { report }: Kit): void {
  const known = [...plan.operations, ...plan.omitted].flatMap(
    ({ id, names }) => [names.call, ...(id ? [id] : [])],
  );
  for (const name of namedQueries(plan).filter((one) => !known.includes(one))) {
    report({
      code: "unmatched-filter",
      at: plan.spec.root.get("paths"),
      message: `tanstackQuery.queries names ${quoted(name)}, which is no operation of the client.`,
      mend: suggestion(
        name,
        known,
        "Give an operation's id or a function's name.",
      ),
    });
  }
}
