import * as api from "./output/index.js";

const client = api.createClient({
  fetch: async (url, init) =>
    Response.json({ text: new Request(url, init).url }, { status: 201 }),
});

export const accepted = [api.isNote({ text: null })];
export const pairs = async () => [
  [
    await api.addNote(client, {
      query: { tags: ["a", "b"] },
      body: { scan: new Blob(["x"]) },
    }),
    { text: "https://notes.example/v1/notes?tags=a%7Cb" },
  ],
];
