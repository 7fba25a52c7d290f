// The formats of hosts, mailboxes and URIs.

export function isIpv4(text: string): boolean {
  const parts = text.split(".");
  return (
    parts.length === 4 &&
    parts.every(
      (part) => /^(?:0|[1-9]\d{0,2})$/.test(part) && Number(part) < 256,
    )
  );
}

export function isIpv6(text: string): boolean {
  return /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);
}

const MAX_HOSTNAME_LENGTH = 253;

export function isHostname(text: string): boolean {
  return (
    text.length <= MAX_HOSTNAME_LENGTH &&
    text
      .split(".")
      .every(
        (label) =>
          /^(?!-)[a-z\d-]{1,63}(?<!-)$/i.test(label) &&
          (!/^xn--/i.test(label) || URL.canParse(`http://${label}`)),
      )
  );
}

/** The URL parser applies IDNA. The added label keeps it from reading a number as an address. */
export function isIdnHostname(text: string): boolean {
  const url = `http://${text}.x`;
  return (
    /^(?:[a-z\d.-]|\P{ASCII})+$/iu.test(text) &&
    URL.canParse(url) &&
    isHostname(new URL(url).hostname.slice(0, -".x".length))
  );
}

function isMailbox(
  text: string,
  isDomain: (domain: string) => boolean,
): boolean {
  const [, local = "", domain = ""] = /^(.*)@([^@]*)$/.exec(text) ?? [];
  const [, v6, address] = /^\[(IPv6:)?(.*)\]$/i.exec(domain) ?? [];
  // RFC 6531 lets any character beyond ASCII stand where a letter may.
  const ascii = local.replace(/\P{ASCII}/gu, "a");
  const isLocal =
    /^"(?:[ !#-[\]-~]|\\[ -~])*"$/.test(ascii) ||
    ascii.split(".").every((atom) => /^[\w!#$%&'*+/=?^`{|}~-]+$/.test(atom));
  if (!isLocal) return false;
  if (address === undefined) return isDomain(domain);
  return v6 ? isIpv6(address) : isIpv4(address);
}

export function isEmail(text: string): boolean {
  return /^[ -~]*$/.test(text) && isMailbox(text, isHostname);
}

export function isIdnEmail(text: string): boolean {
  return isMailbox(text, isIdnHostname);
}

function isAuthority(text: string): boolean {
  const parts = /^(?:[^@[\]]*@)?(?:\[(.*)\]|[^@:[\]]*)(?::\d*)?$/.exec(text);
  const literal = parts?.[1];
  return (
    parts !== null &&
    (literal === undefined ||
      isIpv6(literal) ||
      /^v[\da-f]+\.[\w.~!$&'()*+,;=:-]+$/i.test(literal))
  );
}

export function isUriReference(text: string): boolean {
  if (/[^\w.~!$&'()*+,;=:/?#[\]@%-]|%(?![\da-f]{2})/i.test(text)) return false;
  const [, scheme, authority, rest = ""] =
    /^(?:([^:/?#]*):)?(?:\/\/([^/?#]*))?(.*)$/.exec(text) ?? [];
  return (
    (scheme === undefined || /^[a-z][a-z\d+.-]*$/i.test(scheme)) &&
    (authority === undefined || isAuthority(authority)) &&
    !/[[\]]|#.*#/.test(rest)
  );
}

export function isUri(text: string): boolean {
  return /^[^:/?#]+:/.test(text) && isUriReference(text);
}

/** An IRI may have a character beyond ASCII wherever a URI may have an escape. */
function escapeIri(text: string): string {
  return text.replace(/[\u{a0}-\u{d7ff}\u{e000}-\u{10fffd}]/gu, "%00");
}

export function isIriReference(text: string): boolean {
  return isUriReference(escapeIri(text));
}

export function isIri(text: string): boolean {
  return isUri(escapeIri(text));
}

export function isUriTemplate(text: string): boolean {
  const variable =
    /^(?:\w|%[\da-f]{2})(?:\.?(?:\w|%[\da-f]{2}))*(?::[1-9]\d{0,3}|\*)?$/i;
  const literals = text.replace(
    /\{[+#./;?&=,!@|]?([^{}]*)\}/g,
    (expression, list: string) =>
      list.split(",").every((name) => variable.test(name)) ? "" : expression,
  );
  return !/[\p{Cc} "<>\\^`{|}]|%(?![\da-f]{2})/iu.test(literals);
}
