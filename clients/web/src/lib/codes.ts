// Finds this site's codes and links in whatever people type or paste, also inside a sentence.

import { decodeUrlPart } from "./router";
import { halfWidth } from "./text";

/** Codes are read in either case, and letters that look like digits as those digits. */
const normalised = (code: string): string =>
  code.toUpperCase().replace(/[\s-]/g, "").replace(/[IL]/g, "1").replace(/O/g, "0");

/** The code after `/g/`, `/t/` or `/c/` in a path or a link. */
export function codeInPath(path: string): string | null {
  const code = halfWidth(decodeUrlPart(path)).match(/\/[gtc]\/([0-9a-z]{4}-?[0-9a-z]{4})(?![0-9a-z])/i)?.[1];
  return code ? normalised(code) : null;
}

/** What may be codes of that many groups of four characters, the likeliest first. */
export function codesIn(text: string, groups: number): string[] {
  const plain = halfWidth(text);
  const whole = plain.replace(/[.,!?。、]\s*$/, "");
  const words = plain.split(/[^0-9a-z-]+/i);
  const marked = words.filter((word) => /\d|^[A-Z-]+$/.test(word));
  // One code in twenty has no digit, but none has these letters, while most ordinary words do.
  const lettered = words.filter((word) => !/[ilou]/i.test(word));
  const spaced = plain.match(new RegExp(`\\b[0-9A-Z]{4}( [0-9A-Z]{4}){${groups - 1}}\\b`, "g")) ?? [];
  const shape = new RegExp(`^[0-9A-Z]{${4 * groups}}$`);
  return [...new Set([...marked, ...spaced, ...lettered, whole].map(normalised))].filter((code) =>
    shape.test(code),
  );
}

/** The path, query and fragment of the first link in `text`, without the punctuation that follows it. */
export function linkIn(text: string): string | null {
  const link = text
    .normalize("NFKC")
    .match(
      /(?:^|[\w\]])(\/(?:[gtusc]\/|(?:continue|register|replay|analysis|puzzles|drills)\b)[^\s<>"「」、。]*)/,
    )?.[1];
  return link?.replace(/[.,;:!?)\]'’”“»]+$/, "") ?? null;
}
