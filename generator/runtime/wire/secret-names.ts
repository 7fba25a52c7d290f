// Which names speak of a credential. How sure a caller must be depends on what a wrong guess costs it.

/** A token for paging or for idempotency is no credential. */
const PUBLIC_TOKEN =
  /(?:page|next|continuation|pagination|sync|idempotency).?token/gi;

const LOGIN_NAME = /^(?:api.?key|(?:access|auth|private).?token)$/i;
const CREDENTIAL_ENDING =
  /(?:authorization|(?:api|access|private|secret).?key|credential|jwt|passw(?:or)?d|secret|session|signature|^sid|token)$/i;

const SECRET_WORD = /api.?key|jwt|passw|secret|token/i;
/** An author is none. */
const AUTH_WORD = /auth(?!or(?!i[sz]))/i;
/** Every word that may name a credential. In a path or a header, most of them more often name a resource. */
const CREDENTIAL_WORD =
  /auth|cookie|credential|jwt|key|passw|pwd|secret|session|signature|token|^(?:cv[cv]|otp|pin|sid)$/i;
const HARMLESS_WORD = /author|keyword/gi;

function nameHas(words: RegExp, name: string): boolean {
  return words.test(name.replace(PUBLIC_TOKEN, "-"));
}

/** Whether a parameter holds the caller's own credential, and not a secret that the call is about. */
export function isLoginName(name: string): boolean {
  return LOGIN_NAME.test(name);
}

/** Whether a name says that its value is a credential. */
export function isSecretName(name: string): boolean {
  return nameHas(CREDENTIAL_ENDING, name);
}

// Whether a value may be a credential, by its place. Each takes all that the one before it takes.

export function isSuspectInPath(name: string): boolean {
  return nameHas(SECRET_WORD, name);
}

export function isSuspectHeader(name: string): boolean {
  return isSuspectInPath(name) || AUTH_WORD.test(name);
}

export function isSuspectField(name: string): boolean {
  return (
    isSuspectHeader(name) ||
    nameHas(CREDENTIAL_WORD, name.replace(HARMLESS_WORD, "-"))
  );
}

/** Makes no exception, as for `author` or `page_token`, since a log is read by others. */
export function isSuspectInLog(name: string): boolean {
  return CREDENTIAL_WORD.test(name);
}
