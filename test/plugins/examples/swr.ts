// SWR hooks: `useGetPet(client, options)` for each GET, and `useAddPet(client)` for every other operation.
import {
  definePlugin,
  type Api,
  type Operation,
  type PluginFile,
} from "wireproof/plugin";

/** SWR stores keys as text, so a random id stands for the client and its credentials. */
const KEY_OF = `
const ids = new WeakMap<object, string>();

function keyOf(client: object, operation: string, options?: object) {
  if (!ids.has(client)) ids.set(client, Math.random().toString(36));
  return [ids.get(client), operation, options] as const;
}`;

function hookName({ name }: Operation): string {
  return `use${name[0]!.toUpperCase()}${name.slice(1)}`;
}

function outcomeOf(operation: Operation, file: PluginFile): string {
  return `${file.resultType(operation)}, ${file.use(operation.errorType)}`;
}

function queryHook(operation: Operation, api: Api, file: PluginFile): string {
  const useSWR = file.import("default as useSWR", "swr");
  const Config = file.import("type SWRConfiguration", "swr");
  const outcome = outcomeOf(operation, file);
  const fallback = operation.needsOptions ? "" : " = {}";
  return `export function ${file.identifier(hookName(operation))}(
    client: ${file.use(api.clientType)},
    options: ${file.use(operation.optionsType)} | null${fallback},
    config: ${Config}<${outcome}> = {},
  ) {
    const key = options && keyOf(client, ${file.literal(operation.name)}, options);
    return ${useSWR}<${outcome}>(key, () => ${file.use(operation.function)}(client, options!), config);
  }`;
}

function mutationHook(
  operation: Operation,
  api: Api,
  file: PluginFile,
): string {
  const useSWRMutation = file.import(
    "default as useSWRMutation",
    "swr/mutation",
  );
  const Key = file.import("type Key", "swr");
  const options = file.use(operation.optionsType);
  const argument = operation.needsOptions ? options : `${options} | undefined`;
  return `export function ${file.identifier(hookName(operation))}(client: ${file.use(api.clientType)}) {
    return ${useSWRMutation}<${outcomeOf(operation, file)}, ${Key}, ${argument}>(
      keyOf(client, ${file.literal(operation.name)}),
      (_: ${Key}, { arg }: { arg: ${argument} }) => ${file.use(operation.function)}(client, arg),
    );
  }`;
}

function streams({ responses }: Operation): boolean {
  return responses.some(
    ({ isSuccess, contents }) =>
      isSuccess && contents.some(({ isStream }) => isStream),
  );
}

export const swr = definePlugin({
  name: "swr",
  emit(api, files) {
    const file = files.add("swr.ts");
    file.print('"use client";', KEY_OF);
    for (const operation of api.operations) {
      const isQuery = operation.method === "GET";
      if (isQuery && streams(operation)) {
        const mend = "Call its function in an effect.";
        api.warn(
          `${operation.name} has no hook, since a stream cannot be cached.`,
          operation,
          mend,
        );
        continue;
      }
      file.print(
        "",
        file.comment(operation.summary, operation.description),
        (isQuery ? queryHook : mutationHook)(operation, api, file),
      );
    }
  },
});
