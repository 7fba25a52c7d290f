import { formValue, type FormRules } from "./forms.js";
import { pairsOf } from "../parameters/pairs.js";
import { strictFormDecode } from "../parameters/percent-encoding.js";

/** Lets a client read a form as a handler does. It throws where the form is malformed. */
export function formParser(rules: FormRules): (text: string) => unknown {
  return (text) =>
    formValue(pairsOf(text, "&", strictFormDecode), rules, strictFormDecode);
}
