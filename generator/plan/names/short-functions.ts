// What `names: "short"` would call an operation.
import type { Operation } from "../../model/api.js";
import {
  operationWords,
  resourceSegments,
} from "../../model/operation-words.js";
import { camelCase, withWholePlurals, wordsOf } from "../../support/words.js";
import { parseTemplate } from "../../runtime/wire/templates.js";

/** Names that say nothing once they stand outside their class. */
const BARE_VERB =
  /^(?:add|create|delete|destroy|disable|edit|enable|find|generate|get|index|list|patch|post|put|read|remove|retrieve|save|set|show|store|update)(?:All|One|Many|ById)?$/;

/** A class and its method: `PetsController_findAll`, `Web.PetController.index`, `PetService_GetPet`, `Pets_GetAll`. */
const CLASS_MEMBERS = [
  /(?:^|[.\\/])(?<group>[^.\\/]+?)[_-]?[Cc]ontroller(?:[_.#@-]|::)(?<method>.+)$/,
  /(?:^|\.)controllers?\.(?:.+\.)?(?<group>[^.]+)\.(?<method>[^.]+)$/,
  /^(?<group>\p{Lu}[\p{L}\p{Nd}]*?)(?:Service)?_(?<method>\p{Lu}\p{Ll}[\p{L}\p{Nd}]*)$/u,
];

/** Springfox adds the method, and it and springdoc number the namesakes: `findAllUsingGET_1`, `findAll_1`. */
const SPRING_SUFFIX =
  /Using(?:GET|PUT|POST|PATCH|DELETE|HEAD|OPTIONS)(?:_\d+)?$|(?<=^\p{Ll}[\p{L}\p{Nd}]*)_\d{1,2}$/u;

/** A tag without the `-controller` that Spring adds. */
export function shortTag(tag: string): string {
  return withWholePlurals(
    tag.replace(/(?<=.)(?:[ _-]?[Rr]est)?[ _-]?[Cc]ontroller$/, ""),
  );
}

/** FastAPI ends an id with the path and the method: `read_pet_pets__id__get`. Gives what comes before them. */
export function beforeRoute(
  id: string,
  { path, method }: Operation,
): string | undefined {
  const suffix = `${path.replace(/[^\p{L}\p{N}_]/gu, "_")}_${method.toLowerCase()}`;
  return (id.endsWith(suffix) && id.slice(0, -suffix.length)) || undefined;
}

function nameOf(text: string): string {
  const isCamelCase = /^\p{Ll}[\p{L}\p{Nd}]*$/u.test(text);
  return isCamelCase ? text : camelCase(withWholePlurals(text));
}

/** A text's words, with `Pets` and `pet` alike. */
export function stemsOf(text: string): string[] {
  return wordsOf(withWholePlurals(text)).map((word) =>
    word.toLowerCase().replace(/(?:ies|es|[sey])$/, ""),
  );
}

/** `pets` and `list` give `petsList`. A method that names its group, as `listPets` does, can do without it. */
function inGroup(group: string, method: string): string[] {
  const said = stemsOf(method);
  const isSaid = stemsOf(group).every((stem) => said.includes(stem));
  return [...(isSaid ? [nameOf(method)] : []), nameOf(`${group} ${method}`)];
}

/** `GET /api/v1/pets/{petId}/photos/{id}` gives `getPetsPhotosById`. */
function routeName({ method, path }: Operation): string {
  const { texts, names } = parseTemplate(path);
  const last = ["", "/"].includes(texts.at(-1)!) ? names.at(-1) : undefined;
  const words = [method, ...resourceSegments(path), last && `by ${last}`];
  return camelCase(withWholePlurals(words.join(" ")));
}

function namesFromId(id: string, operation: Operation): string[] {
  const {
    path,
    tags: [tag],
  } = operation;
  const own = beforeRoute(id, operation) ?? id.replace(SPRING_SUFFIX, "");
  for (const pattern of CLASS_MEMBERS) {
    const { group, method } = pattern.exec(own)?.groups ?? {};
    if (group && method) return inGroup(group, method);
  }
  const name = nameOf(own);
  const isBare = BARE_VERB.test(name);
  if (own === id && !isBare) return [name];
  const groups = [tag && shortTag(tag), resourceSegments(path).join(" ")];
  return [
    ...(isBare ? [] : [name]),
    ...groups.flatMap((group) => (group ? inGroup(group, own) : [])),
  ];
}

/** The names that an operation could have, the best first. A later one is for where an earlier is contested. */
export function shortFunctionNames(operation: Operation): string[] {
  const { id, sdkName } = operation;
  const words = operationWords(operation);
  const own =
    words === id ? namesFromId(id, operation) : [routeName(operation)];
  const method = sdkName?.method || own[0] || words;
  return [
    ...(sdkName ? inGroup(sdkName.group ?? "", method) : []),
    ...own,
    nameOf(words),
  ];
}
