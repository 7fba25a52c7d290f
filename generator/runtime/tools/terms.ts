// Turns English text and identifiers into the terms that a search compares. Other languages match word for word.

// The annotations let a bundler drop this from a program that does not search.
const STOP_WORDS = /* @__PURE__ */ new Set(
  /* @__PURE__ */ `a about all an and any are as at be by can could did do does for from has have how in into is it its
  many much of on or please s should so some someone that the their them there these this to up was we were what when
  which who will with would`.split(/\s+/),
);

const PLURAL = /(?<=..[^su])s$/;
const ENDING = /(?<=...)(?:ing|ed)$/;
const DOUBLED_CONSONANT = /([bdgmnprt])\1$/;
const LAST_VOWEL = /(?<=..)(?:ie|[eiy])$/;

/** A light stem, which is the same for `repository` and `repositories`, or `starred` and `star`. */
function stemOf(word: string): string {
  return word
    .replace(PLURAL, "")
    .replace(ENDING, "")
    .replace(DOUBLED_CONSONANT, "$1")
    .replace(LAST_VOWEL, "");
}

export function termsOf(text: string): string[] {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word !== "" && !STOP_WORDS.has(word))
    .map(stemOf);
}

/** The words that people say, by the word that APIs use for it. None belongs to one API. */
const EVERYDAY_WORDS = {
  create: "add make new open post publish register set start submit write",
  get: "download fetch look read retrieve see show view",
  list: "browse find see show",
  search: "find look query",
  update: "change close edit modify rename set",
  delete: "destroy drop erase remove",
  remove: "delete",
  add: "create",
  authenticated: "i me mine my",
  current: "i me mine my",
};

export function synonymsOf(term: string): string[] {
  return Object.entries(EVERYDAY_WORDS).flatMap(([word, everyday]) =>
    termsOf(everyday).includes(term) ? stemOf(word) : [],
  );
}
