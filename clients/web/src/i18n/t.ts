// Words the catalogue's entries. Call these while drawing, or when something is said, and keep no result.
import { type ComponentChild, Fragment, h, type JSX } from "preact";
import { catalogue } from "./catalogue";
import { formatNumber, pluralRules } from "./format";
import type { Arguments, Key, PlainKey } from "./types";

type Values = Record<string, ComponentChild>;

function textOf(key: string, { count }: Values): string | undefined {
  const entry = catalogue.value.entries[key];
  return typeof entry === "object" ? (entry[pluralRules().select(Number(count))] ?? entry.other) : entry;
}

function loadedText(key: Key, values: Values): string {
  const text = textOf(key, values);
  if (text === undefined) console.error(`the catalogue's part with ${key} has not been loaded`);
  return text ?? key;
}

/** Arguments go in last, so that braces and markup in a player's name stay text. */
const filled = (text: string, values: Values): ComponentChild[] =>
  text.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 ? values[piece] : piece;
    return typeof value === "number" ? formatNumber(value) : value;
  });

export function t<K extends PlainKey>(key: K, ...args: Arguments<K, string | number>): string;
export function t(key: Key, values: Values = {}): string {
  return filled(loadedText(key, values), values).join("");
}

/** Takes elements as arguments too. Any tag but <b> and <code> is a link, whose address is an argument. */
export function rich<K extends Key>(key: K, ...args: Arguments<K, ComponentChild>): JSX.Element;
export function rich(key: Key, values: Values = {}): JSX.Element {
  const pieces = [...loadedText(key, values).matchAll(/<(\w+)>(.*?)<\/\1>|[^<]+/g)];
  const children = pieces.map(([whole, tag, inner = whole]) => {
    const content = filled(inner, values);
    if (!tag) return content;
    return tag === "b" || tag === "code"
      ? h(tag, null, ...content)
      : h("a", { href: values[tag] }, ...content);
  });
  return h(Fragment, null, ...children);
}

/** For a key that comes from the server; null if the catalogue does not have it. */
export function lookUp(key: string, values: Record<string, string | number> = {}): string | null {
  const text = textOf(key, values);
  return text === undefined ? null : filled(text, values).join("");
}

type Optional = string | false | null | undefined;

/** What lies between two sentences. */
export const gap = (): string => t("format.between_sentences");

/** Whole sentences, one after another. */
export const sentences = (...all: Optional[]): string => all.filter(Boolean).join(gap());

/** A heading or a label, closed like a sentence. */
export const asSentence = (text: string): string => t("format.sentence", { text });

/** Short facts, each of which stands by itself. */
export const facts = (...all: Optional[]): string => all.filter(Boolean).join(" · ");
