// Where each export's types hold the parts of its operation or schema. An entry file with types of its own is added here.
import type ts from "typescript";
import type { ApiResponse } from "../../../../model/api.js";
import type { Schema } from "../../../../model/schema.js";
import { responseFor } from "../../../../plan/outcomes.js";
import type { OperationPlan } from "../../../../plan/plan.js";
import { PLACE } from "../../diff/sites.js";
import { literalsOf, type Types } from "../code/types.js";
import { makesClient, type Exports } from "./exports.js";
import { at, type Field, type Labels } from "./labels.js";

export class Roots {
  private readonly labels: Labels;
  private readonly exports: Exports;
  private readonly types: Types;

  constructor(labels: Labels, exports: Exports, types: Types) {
    this.labels = labels;
    this.exports = exports;
    this.types = types;
  }

  /** Labels the types that code can reach through an export. */
  label(symbol: ts.Symbol): void {
    if (!this.labels.isNew(symbol)) return;
    for (const { entry, name, operation, definition } of this.exports.of(
      symbol,
    )) {
      if (operation) this.labelOperation(operation);
      if (definition) {
        this.labels.labelDefinition(definition);
        const output = this.types.at(
          this.types.ofSymbol(symbol),
          "~standard",
          "types",
          "output",
        );
        this.labels.pair(output, [definition.schema]);
      }
      if (entry === "handlers") this.labelServer();
      if (makesClient({ entry, name }) || name === "ClientOptions")
        this.labelSchemes(
          this.types.at(this.labels.exported("ClientOptions"), "auth"),
        );
    }
  }

  /** `input` is a call's options, or what a handler is given. */
  private labelRequest(
    input: readonly ts.Type[],
    operation: OperationPlan,
  ): void {
    const fieldOf = (steps: string[], schemas: Schema[] = []): Field => ({
      held: this.labels.heldBy(PLACE.operation(operation, ...steps), schemas),
      owners: [PLACE.operation(operation, ...steps.slice(0, -1))],
      operation,
    });
    for (const { name, parameters } of operation.groups) {
      const group = this.types.at(input, name);
      const inner = parameters.flatMap((parameter) => {
        const field = fieldOf([name, parameter.name], [parameter.schema]);
        this.labels.labelProperty(group, parameter.name, field, [
          parameter.schema,
        ]);
        // A whole query string is one parameter, and its type is the group's.
        if (parameter.in === "querystring")
          this.labels.labelProperty(input, name, field, [parameter.schema]);
        return field.held;
      });
      this.labels.labelProperty(input, name, { ...fieldOf([name]), inner });
    }
    const bodies = operation.body?.contents.map(({ schema }) => schema) ?? [];
    if (bodies.length === 0) return;
    this.labels.labelProperty(input, "body", fieldOf(["body"], bodies), bodies);
    this.labels.labelProperty(input, "contentType", fieldOf(["contentType"]));
  }

  private labelHeaders(
    types: readonly ts.Type[],
    operation: OperationPlan,
    responses: readonly ApiResponse[],
  ): void {
    for (const { status, headers = [] } of responses) {
      for (const { name, schema } of headers) {
        const held = this.labels.heldBy(
          PLACE.answerHeader(operation, status, name),
          [schema],
        );
        // A handler's type has the name as the spec spells it.
        for (const own of types.flatMap((type) => this.types.namesIn(type))) {
          if (own.toLowerCase() === name.toLowerCase())
            this.labels.labelProperty(types, own, { held, owners: [] }, [
              schema,
            ]);
        }
      }
    }
  }

  private labelBodies(
    types: readonly ts.Type[],
    operation: OperationPlan,
    responses: readonly ApiResponse[],
  ): void {
    const schemas = responses.flatMap(({ contents }) =>
      contents.map(({ schema }) => schema),
    );
    this.labels.pair(
      types,
      schemas,
      responses[0] && PLACE.answer(operation, responses[0].status),
    );
  }

  private labelOperation(operation: OperationPlan): void {
    if (!this.labels.isNew(operation)) return;
    const { types } = this;
    const { names, successes, failures } = operation;
    const signatures = this.labels
      .exported(names.call)
      .flatMap((type) => type.getCallSignatures());
    this.labelRequest(this.labels.exported(names.options), operation);
    const calls = signatures.map((one) => one.getReturnType());
    const results = types.resultsOf(types.at(calls, "result"));
    this.labelBodies(calls, operation, successes);
    this.labelHeaders(
      types.at(results, "declaredHeaders"),
      operation,
      successes,
    );
    const errors = this.labels.exported(names.error);
    this.labelBodies(types.at(errors, "body"), operation, failures);
    this.labelHeaders(types.at(errors, "declaredHeaders"), operation, failures);
  }

  private labelSchemes(types: readonly ts.Type[]): void {
    for (const { name } of this.labels.plan.schemes)
      this.labels.labelProperty(types, name, {
        held: [at(PLACE.scheme(name))],
        owners: [],
      });
  }

  private labelServer(): void {
    if (!this.labels.isNew(PLACE.handlers)) return;
    const { types } = this;
    const handlers = this.labels.exported("Handlers", "handlers");
    this.labelSchemes(this.labels.exported("AuthFunctions", "handlers"));
    for (const operation of this.labels.plan.operations) {
      const field = { held: [], owners: [PLACE.handlers], serves: operation };
      const handler = this.labels.labelProperty(
        handlers,
        operation.names.call,
        field,
      );
      this.labelRequest(types.argumentsOf(handler), operation);
      for (const reply of types.resultsOf(handler))
        this.labelReply(reply, operation);
    }
    const bodies = types.at(
      this.labels.exported("Webhook", "handlers"),
      "body",
    );
    this.labels.pair(
      bodies.map((type) => types.checker.getBaseConstraintOfType(type) ?? type),
      this.labels.plan.api.payloads.map(({ schema }) => schema),
    );
  }

  private labelReply(reply: ts.Type, operation: OperationPlan): void {
    const [status] = this.types.at([reply], "status").flatMap(literalsOf);
    const response = responseFor(
      [...operation.successes, ...operation.failures],
      status,
    );
    if (!status || !response) return;
    const held = [at(PLACE.status(operation, response.status))];
    const owners = [PLACE.answer(operation, response.status)];
    this.labels.labelProperty([reply], "status", { held, owners, operation });
    const body = {
      held: this.labels.heldByAnswer(operation, response),
      owners: [],
      operation,
    };
    this.labelBodies(
      this.labels.labelProperty([reply], "body", body),
      operation,
      [response],
    );
    this.labelHeaders(this.types.at([reply], "headers"), operation, [response]);
  }
}
