// Each fault gets the smallest change, in the words of the spec's own version.
import { expect, test } from "vitest";
import { logOf, mend, object, ref, reportOf, specOf } from "./support.js";

const string = { type: "string" };
const PET = "$.components.schemas.Pet";
const RESPONSE = "$.paths['/pet'].get.responses['200']";
const MARKED_NAME = `${PET}[?@.name['x-mending']].name`;

/** A target that begins and ends so. What its filter asks is tested against changed specs, in stale.test.ts. */
const filtered = (start, end) =>
  expect.toSatisfy(
    (target) => target.startsWith(`${start}[?`) && target.endsWith(`]${end}`),
  );

const wrongType = (path, received, more = {}) => ({
  path,
  keyword: "type",
  received,
  ...more,
});
const missing = (...path) => ({
  path,
  keyword: "required",
  received: "undefined",
});
const newValue = (path, value) => ({
  path,
  keyword: "enum",
  received: typeof value,
  value,
});

async function actionsFor(spec, ...reports) {
  const first = await mend({
    "openapi.yaml": spec,
    "drift.jsonl": logOf(...reports),
  });
  expect(first.stderr).toBe("");
  expect((await mend(first.root)).text).toBe(first.text);
  return first.actions;
}

function forPet(schemas, issues, version = "3.1.0") {
  return actionsFor(
    specOf(ref("Pet", version), schemas, version),
    reportOf(issues),
  );
}

test.each([
  [
    "3.0.3",
    [
      {
        target: `${PET}[?@.name.type == 'string' && !@.name.nullable].name`,
        update: { nullable: true },
      },
    ],
  ],
  [
    "2.0",
    [
      {
        target:
          "$.definitions.Pet[?@.name.type == 'string' && !@.name['x-nullable']].name",
        update: { "x-nullable": true },
      },
    ],
  ],
  [
    "3.1.0",
    [
      {
        target: `${PET}[?@.name.type == 'string'].name`,
        update: { "x-mending": true },
      },
      { target: `${MARKED_NAME}.type`, remove: true },
      { target: MARKED_NAME, update: { type: ["string", "null"] } },
      { target: `${MARKED_NAME}['x-mending']`, remove: true },
    ],
  ],
])("null in %s", async (version, actions) => {
  expect(
    await forPet(
      { Pet: object({ name: string }) },
      [wrongType(["name"], "null")],
      version,
    ),
  ).toEqual(actions);
});

test("another type is allowed where it was seen, and not in the component behind the reference", async () => {
  const schemas = {
    Pet: object({ owner: ref("User"), vet: ref("User") }),
    User: object({ id: string }),
  };
  expect(
    await forPet(schemas, [
      wrongType(["owner"], "null"),
      wrongType(["owner"], "string"),
    ]),
  ).toEqual([
    {
      target: filtered(PET, ".owner"),
      update: { anyOf: [ref("User"), { type: "null" }, string] },
    },
    { target: filtered(PET, ".owner['$ref']"), remove: true },
  ]);
});

test("missing properties leave the list that requires them, through allOf", async () => {
  const schemas = {
    Base: object({ a: string, b: string, c: string }),
    Pet: { allOf: [ref("Base"), object({ d: string })] },
  };
  expect(
    await forPet(schemas, [missing("a"), missing("b"), missing("d")]),
  ).toEqual([
    {
      target: "$.components.schemas.Base.required[?@ == 'a' || @ == 'b']",
      remove: true,
    },
    { target: filtered(`${PET}.allOf`, ".required"), remove: true },
  ]);
});

test("a new value joins its enum, and a fraction makes an integer a number", async () => {
  const schemas = {
    Mood: { ...string, enum: ["calm"] },
    Pet: object({ mood: ref("Mood"), age: { type: "integer" } }),
  };
  expect(
    await forPet(schemas, [
      newValue(["mood"], "past_due"),
      wrongType(["age"], "number"),
    ]),
  ).toEqual([
    { target: filtered("$.components", ".Mood.enum"), update: ["past_due"] },
    { target: filtered(PET, ".age"), update: { type: "number" } },
  ]);
});

test("only the bound that was broken goes", async () => {
  const age = {
    type: "integer",
    minimum: 0,
    exclusiveMinimum: true,
    maximum: 30,
  };
  const schemas = {
    Pet: object({
      age,
      tags: { type: "array", items: { ...string, minLength: 1, maxLength: 5 } },
    }),
  };
  const issues = [
    {
      path: ["age"],
      keyword: "exclusiveMinimum",
      limit: 0,
      received: "number",
    },
    { path: ["tags", "*"], keyword: "maxLength", limit: 5, received: "string" },
  ];
  expect(
    (await forPet(schemas, issues, "3.0.3")).map(({ target }) => target),
  ).toEqual([
    filtered(PET, ".age.minimum"),
    filtered(PET, ".age.exclusiveMinimum"),
    filtered(PET, ".tags.items.maxLength"),
  ]);
});

test("an example moves a bound just far enough, unless a report may need more", async () => {
  const spec = specOf(
    object({
      age: { type: "number", minimum: 0, exclusiveMinimum: true, maximum: 30 },
      name: { ...string, maxLength: 1 },
      tags: { type: "array", items: string, minItems: 1 },
    }),
    {},
    "3.0.3",
  );
  spec.paths["/pet"].get.responses[200].content["application/json"].examples = {
    old: { value: { age: 1234.5, name: "🐕🐕🐕", tags: [] } },
    new: { value: { age: 0, name: "Al", tags: ["a"] } },
  };
  const tooOld = {
    path: ["age"],
    keyword: "maximum",
    limit: 30,
    received: "number",
  };
  const files = {
    "openapi.yaml": spec,
    "drift.jsonl": logOf(reportOf([tooOld])),
  };
  const summariesFor = async (...args) => {
    const { stdout } = await mend(files, [...args, "--format", "json"]);
    return JSON.parse(stdout)
      .changes.map(({ summary }) => summary.replace("GET /pet 200.", ""))
      .sort();
  };
  expect(await summariesFor("--examples")).toEqual([
    "age is held to maximum: 1234.5, not maximum: 30",
    "age is held to minimum: 0, not exclusiveMinimum: 0",
    "name is held to maxLength: 3, not maxLength: 1",
    "tags is not held to minItems: 1",
  ]);
  const both = await summariesFor("--examples", "drift.jsonl");
  expect(both.filter((summary) => summary.includes("maximum"))).toEqual([
    "age is not held to maximum: 30",
  ]);
});

test("a report that the schema still refuses is not passed over in silence", async () => {
  const toy = { allOf: [{ const: { a: 1 } }, { const: { a: 2 } }] };
  const issue = { path: ["*", "toy"], keyword: "not", received: "object" };
  const { stdout } = await mend({
    "openapi.yaml": specOf({ type: "array", items: object({ toy }) }),
    "drift.jsonl": logOf(reportOf([issue])),
  });
  expect(stdout).toContain("Not mended: not in getPet 200 at *.toy");
});

test("a closed object gains the one property", async () => {
  const schemas = {
    Pet: object({ name: string }, { additionalProperties: false }),
  };
  expect(
    await forPet(schemas, [
      { path: ["chip"], keyword: "additionalProperties", received: "number" },
    ]),
  ).toEqual([
    {
      target: filtered("$.components", ".Pet.properties"),
      update: { chip: { type: "number" } },
    },
  ]);
});

const member = (kind) => object({ kind: { const: kind }, name: string });
const UNION = {
  Cat: member("cat"),
  Dog: member("dog"),
  Pet: { oneOf: [ref("Cat"), ref("Dog")] },
};

test.each([[{ property: "kind", tag: "dog" }], [{ index: 1 }]])(
  "of a union, only the member %j changes",
  async (taken) => {
    expect(
      await forPet(UNION, [
        { ...missing("name"), members: [{ depth: 0, ...taken }] },
      ]),
    ).toEqual([
      {
        target: "$.components.schemas.Dog.required[?@ == 'name']",
        remove: true,
      },
    ]);
  },
);

test("of a parent with a discriminator, only the child that the tag names changes", async () => {
  const child = { allOf: [ref("Pet"), object({ name: string })] };
  const Pet = object(
    { kind: string },
    { discriminator: { propertyName: "kind" } },
  );
  const issue = { ...missing("name"), members: [{ depth: 0, index: 1 }] };
  expect(await forPet({ Pet, Cat: child, Dog: child }, [issue])).toEqual([
    {
      target: filtered("$.components.schemas.Dog.allOf", ".required"),
      remove: true,
    },
  ]);
});

test("where a child contradicts its parent's type, the one that was wrong gives way", async () => {
  const Pet = {
    allOf: [object({ id: { type: "number" } }), object({ id: string })],
  };
  const actions = await forPet({ Pet }, [
    { path: ["id"], keyword: "not", received: "string" },
  ]);
  expect(actions[0].target).toContain("@.id.type == 'number'");
  expect(actions.map(({ update }) => update?.type).filter(Boolean)).toEqual([
    ["number", "string"],
  ]);
});

test("a value that a condition's branch refuses joins that branch", async () => {
  const Pet = { ...string, if: { minLength: 2 }, then: { enum: ["ab"] } };
  expect(await forPet({ Pet }, [newValue([], "abc")])).toEqual([
    { target: filtered("$.components", ".Pet.then.enum"), update: ["abc"] },
  ]);
});

test("a new tag is a new member", async () => {
  expect(await forPet(UNION, [newValue(["kind"], "eel")])).toEqual([
    {
      target: filtered("$.components", ".Pet.oneOf"),
      update: [object({ kind: { ...string, enum: ["eel"] } })],
    },
  ]);
});

test("an undeclared status is declared, and its body loosens no other status", async () => {
  const status = (received) => ({ keyword: "status", received });
  const actions = await actionsFor(
    specOf(object({ name: string })),
    reportOf([status("undefined")], { status: 204, contentType: undefined }),
    reportOf([status("object")], { status: 201 }),
    reportOf([status("object"), missing("name")], { status: 202 }),
  );
  const description = expect.any(String);
  expect(actions).toEqual([
    {
      target: filtered("$", "['/pet'].get.responses"),
      update: {
        201: { $ref: "#/paths/~1pet/get/responses/200" },
        202: {
          description,
          content: { "application/json": { schema: { type: "object" } } },
        },
        204: { description },
      },
    },
  ]);
});

test("an undeclared media type is declared", async () => {
  const report = reportOf([{ keyword: "contentType", received: "string" }], {
    contentType: "text/csv",
  });
  expect(await actionsFor(specOf(object({})), report)).toEqual([
    {
      target: filtered("$.paths['/pet'].get", "['200'].content"),
      update: { "text/csv": { schema: string } },
    },
  ]);
});

test("the items of streams are mended, also inside an event's data", async () => {
  const spec = specOf(string, {}, "3.2.0");
  const data = {
    ...string,
    contentMediaType: "application/json",
    contentSchema: object({ n: string }),
  };
  spec.paths["/pet"].get.responses[200].content = {
    "application/jsonl": { itemSchema: object({ n: string }) },
    "text/event-stream": { itemSchema: object({ data }) },
  };
  const actions = await actionsFor(
    spec,
    reportOf([missing("n")], { contentType: "application/jsonl" }),
    reportOf([missing("data", "n")], { contentType: "text/event-stream" }),
  );
  expect(actions.map(({ target }) => target)).toEqual([
    filtered(RESPONSE, "['application/jsonl'].itemSchema.required"),
    filtered(
      `${RESPONSE}.content['text/event-stream'].itemSchema`,
      ".data.contentSchema.required",
    ),
  ]);
});
