import * as api from "./output/index.js";

export const tags: [api.PetTag, api.pet_tag, api.CallErrorModel] = [
  "a",
  1,
  true,
];

export const accepted = [
  api.isError(JSON.parse('{"__proto__":"a","pattern":"/\\n*/"}')),
  api.isString("a"),
  api.isObject({ file: new Blob([]) }),
  typeof api.deleteOperation === "function",
];
export const rejected = [
  api.isError({}),
  api.isError(JSON.parse('{"__proto__":"a","constructor":"b"}')),
  api.isString(""),
  "leaked" in api,
];
