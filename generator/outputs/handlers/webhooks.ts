import { exportedConstant } from "../../kit/files/constant.js";
import type { Module } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import type { Kit } from "../../kit/files/output.js";
import { brackets, either } from "../../kit/text/syntax.js";
import { typeKey } from "../../kit/text/literals.js";
import {
  asType,
  moduleValue,
  runtimeType,
  runtimeValue,
} from "../../kit/files/symbols.js";
import type { Payload } from "../../model/api.js";
import { webhooksOf } from "../../plan/wire/webhooks.js";
import { byText } from "../../support/words.js";
import { LiteralPrinter } from "./literals.js";
import { requestBodyType } from "./signatures.js";

export const WEBHOOK_NAMES = [
  "readWebhook",
  "SignatureScheme",
  "Webhook",
  "WebhookError",
  "WebhookName",
  "WebhookOptions",
];

/** Beside the folder `handlers/operations`, so that no tag can have its name. */
const WEBHOOKS = "handlers/webhooks";

function emitPayloads(
  module: Module,
  payloads: readonly Payload[],
): { type: string; list: string } {
  const type = module.local("Payloads");
  const list = module.local("webhooks");
  const names = [...new Set(payloads.map(({ webhook }) => webhook))];
  module.add({
    kind: StructureKind.Interface,
    isExported: true,
    name: type,
    properties: names.map((name) => ({
      name: typeKey(name),
      type: either(
        payloads
          .filter(({ webhook }) => webhook === name)
          .map((one) =>
            one.hasNoBody ? "undefined" : requestBodyType(one, module),
          ),
      ),
    })),
  });
  const printer = new LiteralPrinter(module, "opened");
  const literals = webhooksOf(payloads, printer.outlines).map(
    (webhook, index) => printer.print(webhook, payloads[index]!.name),
  );
  const listType = `readonly ${module.use(runtimeType("server", "DeclaredWebhook"))}[]`;
  module.add(exportedConstant(list, brackets(literals), listType));
  return { type, list };
}

/** Adds `readWebhook` and its types to the entry. */
export function emitWebhooks(entry: Module, kit: Kit): void {
  const sorted = entry.plan.api.payloads.toSorted((a, b) =>
    byText(a.webhook, b.webhook),
  );
  const { type, list } = emitPayloads(kit.module(WEBHOOKS), sorted);
  const payloads = entry.use(asType(moduleValue(WEBHOOKS, type)));
  const receive = entry.use(runtimeValue("server", "receiveWebhook"));
  entry.add(
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
      name: "WebhookName",
      type: `keyof ${payloads}`,
    },
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
      docs: ["A verified webhook. Its `name` narrows its `body`."],
      name: "Webhook",
      typeParameters: [
        { name: "Name", constraint: "WebhookName", default: "WebhookName" },
      ],
      type: `${entry.use(runtimeType("server", "ReceivedWebhook"))}<${payloads}, Name>`,
    },
    {
      kind: StructureKind.Function,
      isExported: true,
      docs: [
        "Verifies a webhook's signature, and then parses and checks its payload. Rejects with a `WebhookError`.",
      ],
      name: "readWebhook",
      typeParameters: [
        { name: "Name", constraint: "WebhookName", default: "WebhookName" },
      ],
      parameters: [
        { name: "request", type: entry.global("Request") },
        {
          name: "options",
          type: `${entry.use(runtimeType("server", "WebhookOptions"))}<Name>`,
        },
      ],
      returnType: `${entry.global("Promise")}<Webhook<Name>>`,
      statements: `return ${receive}<${payloads}, Name>(${entry.use(moduleValue(WEBHOOKS, list))}, request, options);`,
    },
  );
}
