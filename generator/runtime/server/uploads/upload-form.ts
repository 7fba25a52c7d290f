import { decodeParts } from "../request/bodies.js";
import {
  readAll,
  startingWith,
  streamOfChunks,
  tooLarge,
  type BodyBytes,
  type NextChunk,
} from "../request/body-bytes.js";
import { fileFieldOf, fileOfPart } from "../request/forms.js";
import { MultipartReader } from "./multipart-reader.js";
import {
  bodyPartOf,
  DEFAULT_MAX_PARTS,
  delimiterOf,
  type BodyPart,
} from "../request/multipart.js";
import { redactInput } from "../redaction.js";
import { MALFORMED_MULTIPART } from "../request/strictness.js";
import type { Upload } from "./upload-source.js";

export interface StreamedFile {
  /** The property of the form that it belongs to. */
  readonly field: string;
  readonly name: string;
  readonly type: string;
  /** It can be read only until the next file, or the fields, are asked for. */
  readonly stream: ReadableStream<Uint8Array>;
}

type WithoutFiles<Form> = {
  [
    Key in keyof Form as NonNullable<Form[Key]> extends Blob | readonly Blob[]
      ? never
      : Key
  ]: Blob extends Form[Key] ? Form[Key] | undefined : Form[Key];
};

/** A multipart body, as its files. The form is checked once the last has been passed. */
export interface StreamedForm<Form> extends AsyncIterable<StreamedFile> {
  /** Skips the files that are left, and gives the rest of the form. */
  fields(): Promise<WithoutFiles<Form>>;
}

const HELD_PARTS = "What is not a file";

/** A file is checked as an empty one, which the handler must not see. */
function withoutEmptyFiles(form: unknown): unknown {
  const isKept = (value: unknown): boolean =>
    !(value instanceof Blob) || value.size > 0;
  const entries = Object.entries(form as object).flatMap(([key, value]) => {
    const isList = Array.isArray(value);
    if (isList ? value.every(isKept) : isKept(value)) return [[key, value]];
    return isList && value.some(isKept) ? [[key, value.filter(isKept)]] : [];
  });
  return Object.fromEntries(entries);
}

/** Gives the files, and returns the fields. */
async function* readForm(
  upload: Upload,
): AsyncGenerator<StreamedFile, unknown> {
  const { content, strictness, maxHeldBytes } = upload;
  const { maxParts = DEFAULT_MAX_PARTS } = strictness;
  const malformed = (): Error => upload.breach([MALFORMED_MULTIPART]);
  const delimiter = delimiterOf(upload.contentType);
  if (!delimiter) throw malformed();
  const reader = new MultipartReader(upload.next, delimiter, malformed);
  const nextContent: NextChunk = () => reader.nextContent();
  const partOf = (head: BodyBytes, bytes: BodyBytes): BodyPart => {
    const part = bodyPartOf(head, bytes);
    if (!part) throw malformed();
    return part;
  };
  let heldBytes = 0;
  const hold = <Chunk extends Uint8Array | undefined>(chunk: Chunk): Chunk => {
    heldBytes += chunk?.length ?? 0;
    if (heldBytes > maxHeldBytes) throw tooLarge(maxHeldBytes, HELD_PARTS);
    return chunk;
  };

  const parts: BodyPart[] = [];
  for (
    let head;
    parts.length <= maxParts && (head = await reader.nextHead());
  ) {
    const bare = partOf(hold(head), new Uint8Array());
    const field = fileFieldOf(bare, content);
    const whole =
      field === undefined || bare.wasEncoded
        ? partOf(head, await readAll(() => nextContent().then(hold)))
        : undefined;
    if (field === undefined) {
      parts.push(whole!);
      continue;
    }
    const first = whole ? whole.bytes : await nextContent();
    // This is how a browser sends a file input that was left empty.
    if (bare.fileName === "" && !first?.length) {
      parts.push(bare);
      continue;
    }
    const file = fileOfPart(bare);
    parts.push({ ...bare, fileName: file.name });
    const declared = redactInput(
      { [field]: file },
      content.redaction,
    ) as object;
    if (parts.length <= maxParts && Object.hasOwn(declared, field))
      yield* lend(
        field,
        file,
        first ? startingWith(first, nextContent) : nextContent,
        upload,
      );
  }
  // What follows the last boundary is no part, but a fault in it, such as a wrong checksum of gzip, still counts.
  if (parts.length <= maxParts) while (await upload.next());
  const { value, issues } = decodeParts(parts, content, strictness);
  if (issues.length > 0) throw upload.breach(issues);
  return withoutEmptyFiles(redactInput(value, content.redaction));
}

/** Gives a file, and takes the reader back afterwards. */
async function* lend(
  field: string,
  { name, type }: File,
  next: NextChunk,
  upload: Upload,
): AsyncGenerator<StreamedFile, void> {
  let isPassed = false;
  let reading: ReturnType<NextChunk> | undefined;
  const stream = streamOfChunks(() => {
    if (isPassed)
      throw new TypeError("Read a file before you ask for what follows it.");
    reading = next().catch(upload.fail);
    return reading;
  });
  yield { field, name, type, stream };
  isPassed = true;
  await reading;
}

export function uploadedForm(upload: Upload): StreamedForm<unknown> {
  const files = readForm(upload);
  /** A generator gives its result, or throws, only once. */
  let last: Promise<IteratorResult<StreamedFile, unknown>> | undefined;
  function next(): Promise<IteratorResult<StreamedFile, unknown>> {
    last = (last ?? Promise.resolve(undefined)).then((before) =>
      before?.done ? before : files.next().catch(upload.fail),
    );
    return last;
  }
  return {
    // It has no `return`, so that the fields can be read after a `break`.
    [Symbol.asyncIterator]: () => ({ next }),
    async fields() {
      for (;;) {
        const { done, value } = await next();
        if (done) return value as object;
      }
    },
  };
}
