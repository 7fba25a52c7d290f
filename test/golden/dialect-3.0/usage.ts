import * as api from "./output/index.js";

export const pet: api.Pet = { owner: null, sitter: null, mood: null };

export const accepted = [api.isPet(pet)];
export const rejected = [
  api.isPet({ weight: 0 }),
  api.isPet({ owner: "Ida" }),
  api.isOwner(null),
];
