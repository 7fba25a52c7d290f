import { Access, isMember, type Member } from "./output/index.js";

const member: Member = {
  id: 1,
  card: "Å12",
  access: Access.Read | Access.Borrow,
  loan: { kind: "short", days: 3 },
};

export const accepted = [
  isMember(member),
  isMember({ id: "1", loan: null }),
  isMember({ id: 1, loan: { kind: "long" } }),
];

export const rejected = [
  isMember({ ...member, other: 1 }),
  isMember({ ...member, access: 4 }),
  isMember({ ...member, loan: { kind: "short" } }),
];
