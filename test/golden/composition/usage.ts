import * as api from "./output/index.js";

export const label = (invoice: api.Invoice): string => invoice.label;
// @ts-expect-error a contact needs one way to reach it
export const nobody: api.Contact = {};

export const accepted = [
  api.isInvoice({ id: "1", label: "a", total: 2 }),
  api.isContact({ email: "a" }),
  api.isAddress({ country: "NO" }),
  api.isSealed({ id: "1", seal: true }),
];
export const rejected = [
  api.isInvoice({ id: "1", total: 2 }),
  api.isContact({ email: "a", phone: "1" }),
  api.isAddress({ country: "US" }),
  api.isAddress({ flat: "2" }),
  api.isAddress({ planet: "Mars" }),
  api.isSealed({ id: "1", other: true }),
];
