// The English catalogue decides which keys there are, and which arguments each takes.
import type english from "./catalogues/en";

/** A text, or one for each plural form that `{count}` can call for in the language. */
export type Entry = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

export type Key = keyof typeof english;

export type Catalogue = Record<Key, Entry>;

type TextOf<K extends Key> = (typeof english)[K] extends { other: infer Text } ? Text : (typeof english)[K];

type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;

type TagsIn<Text> = Text extends `${string}</${infer Tag}>${infer Rest}` ? Tag | TagsIn<Rest> : never;

/** The keys whose text has no markup. */
export type PlainKey = { [K in Key]: [TagsIn<TextOf<K>>] extends [never] ? K : never }[Key];

type Names<K extends Key> = K extends Key ? NamesIn<TextOf<K>> : never;

type Links<K extends Key> = K extends Key ? Exclude<TagsIn<TextOf<K>>, "b" | "code"> : never;

/** A `Value` for each {argument}, and an address for each <link>. */
export type Arguments<K extends Key, Value> = [Names<K> | Links<K>] extends [never]
  ? []
  : [{ [N in Names<K> | Links<K>]: N extends "count" ? number : N extends Links<K> ? string : Value }];
