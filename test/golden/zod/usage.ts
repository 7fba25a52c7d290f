import * as z from "zod";
import type { Owner, OwnerInput, Pet } from "./output/index.js";
import { zCat, zOwner, zOwnerInput, zPayment, zPet } from "./output/zod.js";

const owner: Owner = zOwner.parse({ id: 1n, name: "Ada", born: new Date(0) });
const input: z.infer<typeof zOwnerInput> = { name: "Ada" } as OwnerInput;
const pet: Pet = zPet.parse({ kind: "cat", friends: [{ kind: "owl" }] });

export const accepted = [
  zOwner.safeParse({ ...owner, plan: "trial", email: undefined }).success,
  zOwnerInput.pick({ name: true }).safeParse(input).success,
  zCat.extend({ age: z.null() }).safeParse({ ...pet, age: null }).success,
  zPayment.safeParse({ amount: 19.99 }).success,
];

export const rejected = [
  zOwner.safeParse({ ...owner, id: 1 }).success,
  zOwner.safeParse({ ...owner, id: 0n }).success,
  zOwner.safeParse({ ...owner, born: "1970-01-01T00:00:00Z" }).success,
  zOwner.safeParse({ ...owner, email: "ada" }).success,
  zPet.safeParse({ kind: "cat", lives: 1.5 }).success,
  zPet.safeParse({ kind: "dog", friends: [pet, pet] }).success,
  zPayment.safeParse({ card: "4242" }).success,
];
