import { createHmac } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clientFor } from "../support/client.js";
import { blocksOf, textOf } from "../support/pages.js";
import { load } from "../support/project.js";

const sign = (text) =>
  createHmac("sha256", "secret").update(text).digest("hex");

test("the schemes of docs/servers.md verify what GitHub and Stripe sign", async () => {
  const { code } = blocksOf("docs/servers.md").find(({ code }) =>
    code.includes("stripe-signature"),
  );
  const { root } = await clientFor(
    textOf("docs/examples/shop.yaml"),
    { handlers: true },
    { "schemes.ts": code },
  );
  const { readWebhook, gitHub, stripe } = load(
    join(root, "client/handlers.ts"),
    join(root, "schemes.ts"),
  );

  const body = '{"total":42}';
  const now = Math.floor(Date.now() / 1000);
  const headers = {
    "x-github-delivery": "d1",
    "x-hub-signature-256": `sha256=${sign(body)}`,
    "stripe-signature": `t=${now},v1=${sign(`${now}.${body}`)}`,
  };
  for (const scheme of [gitHub, stripe]) {
    const init = { method: "POST", headers, body };
    const request = new Request("http://localhost", init);
    const webhook = await readWebhook(request, { secrets: ["secret"], scheme });
    expect(webhook.body).toEqual({ total: 42 });
  }
});
