// The formats of RFC 3339.

export function isFullDate(text: string): boolean {
  const date = new Date(`${text}T00:00:00Z`);
  // A day past the end of its month either fails or rolls over.
  return (
    /^\d{4}-\d\d-\d\d$/.test(text) &&
    date.getUTCDate() === Number(text.slice(8))
  );
}

const MINUTES_PER_DAY = 1440;

export function isTime(text: string): boolean {
  const parts =
    /^([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.\d+)?(?:z|([+-])([01]\d|2[0-3]):([0-5]\d))$/i.exec(
      text,
    );
  if (!parts) return false;
  const [, hour, minute, second, sign, offsetHour = 0, offsetMinute = 0] =
    parts;
  const offset =
    (Number(offsetHour) * 60 + Number(offsetMinute)) * (sign === "-" ? -1 : 1);
  const nextUtcMinute = Number(hour) * 60 + Number(minute) - offset + 1;
  // A leap second ends the last minute of a UTC day.
  return second !== "60" || nextUtcMinute % MINUTES_PER_DAY === 0;
}

export function isDateTime(text: string): boolean {
  return (
    /^.{10}t/i.test(text) &&
    isFullDate(text.slice(0, 10)) &&
    isTime(text.slice(11))
  );
}

export function isDuration(text: string): boolean {
  return /^P(?!$)(?:\d+W|(?:\d+Y(?:\d+M(?:\d+D)?)?|\d+M(?:\d+D)?|\d+D)?(?:T(?:\d+H(?:\d+M(?:\d+S)?)?|\d+M(?:\d+S)?|\d+S))?)$/.test(
    text,
  );
}
