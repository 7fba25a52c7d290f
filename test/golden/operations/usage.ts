import * as api from "./output/index.js";

const client = api.createClient({
  auth: { token: "secret" },
  serverVariables: { region: "us" },
  fetch: async (input, init) => {
    const { url } = new Request(input, init);
    if (url.endsWith("/returns"))
      return new Response('{"title":"Emma"}\n', {
        headers: { "content-type": "application/jsonl" },
      });
    return Response.json({
      books: [{ title: url }],
      next: url.includes("after") ? undefined : "2",
    });
  },
});

async function titles(books: AsyncIterable<api.Book>): Promise<string[]> {
  const all = [];
  for await (const { title } of books) all.push(title);
  return all;
}

export const cover = (): Promise<Blob> =>
  api.getBooksByIdCover(client, { path: { id: 1 } });

export const pairs = async () => [
  [
    await titles(api.listBooksItems(client)),
    [
      "https://us.library.example/v2/books",
      "https://us.library.example/v2/books?after=2",
    ],
  ],
  [await titles(await api.watchReturns(client)), ["Emma"]],
];
