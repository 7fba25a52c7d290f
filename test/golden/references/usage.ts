import * as api from "./output/index.js";

export const grams = (page: api.ParcelPage): number[] =>
  page.items.map((parcel) => parcel.grams);

export const accepted = [
  api.isParcel({ grams: 1, inside: [{ grams: 2, to: "Oslo" }] }),
  api.isPage({ items: [1] }),
  api.isParcelSentPayload({ parcel: { grams: 1 } }),
];
export const rejected = [
  api.isParcel({ grams: 1, to: 5 }),
  api.isWeight(2001),
  api.isParcelPage({ items: [1] }),
  api.isParcelSentPayload({}),
];
