import { zodResolver } from "@hookform/resolvers/zod";
import { useForm } from "react-hook-form";
import type * as z from "zod";
import { addMember, type ApiClient } from "./generated/club/index.js";
import { zMember } from "./generated/club/zod.js";

const plainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return "Fill in this field.";
  if (issue.code === "invalid_type") return "Enter a whole number.";
  if (issue.code !== "too_small") return "Check how this is written.";
  const unit = issue.origin === "string" ? " characters" : "";
  return `Enter at least ${issue.minimum}${unit}.`;
};

const fields = zMember.omit({ sponsor: true });

// An empty input is an absent property.
const text = { setValueAs: (value: string) => value || undefined };
const number = {
  setValueAs: (value: string) => (value ? Number(value) : undefined),
};

export function JoinForm({ client }: { client: ApiClient }) {
  const { register, handleSubmit, formState } = useForm({
    resolver: zodResolver(fields, { error: plainWords }),
  });
  const { errors } = formState;
  return (
    <form onSubmit={handleSubmit((body) => addMember(client, { body }))}>
      <label>
        Name <input {...register("name", text)} />
      </label>
      {errors.name && <p role="alert">{errors.name.message}</p>}
      <label>
        Age <input inputMode="numeric" {...register("age", number)} />
      </label>
      {errors.age && <p role="alert">{errors.age.message}</p>}
      <label>
        Phone <input {...register("phone", text)} />
      </label>
      {errors.phone && <p role="alert">{errors.phone.message}</p>}
      <button>Join</button>
    </form>
  );
}
