import { Ajv2020 } from "ajv/dist/2020.js";
import { liveRecipes } from "../../generator/plan/values/live.js";
import { keywordsOf } from "../../generator/runtime/mock/recipe.js";
import { openapi } from "../support/project.js";
import { read, ref } from "./support.js";

const ajv = new Ajv2020({
  strict: false,
  validateFormats: false,
  multipleOfPrecision: 9,
});

/** The factory of each schema, and Ajv's verdict as a second opinion beside the guard's. */
export async function factoriesOf(schemas, options = {}) {
  const { api, definition } = await read(
    openapi({ components: { schemas } }),
    options,
  );
  const recipes = liveRecipes(
    api.definitions,
    (id) => definition(id).names.type,
  );
  const ids = new Map(
    [...api.definitions.values()].map(({ name, id }) => [name, id]),
  );
  return (name) => {
    const make = recipes.checked({ kind: "ref", id: ids.get(name) });
    const accepts = ajv.compile({
      ...ref(name),
      components: { schemas: reachableFrom(name, schemas) },
    });
    return { make, accepts, guard: keywordsOf(make).check };
  };
}

function reachableFrom(name, schemas) {
  return JSON.stringify(schemas[name]).includes("$ref")
    ? schemas
    : { [name]: schemas[name] };
}
