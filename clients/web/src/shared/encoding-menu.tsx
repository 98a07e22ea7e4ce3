import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../i18n/t";
import "./encoding-menu.lazy.css";

/** By IANA's names, which the browser and the server both know. */
const ENCODINGS = [
  "windows-1252",
  "shift_jis",
  "euc-jp",
  "windows-1250",
  "windows-1251",
  "koi8-r",
  "gb18030",
  "big5",
  "euc-kr",
  "windows-1253",
  "windows-1254",
  "windows-874",
  "utf-16le",
  "utf-16be",
] as const;

/** A few names as they read in that encoding; null if the bytes cannot be in it. */
function previewOf(bytes: Uint8Array, encoding: string): string | null {
  if (encoding.startsWith("utf-16") !== bytes.includes(0)) return null;
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (/[\x80-\x9f\p{Private_Use}]/u.test(text)) return null;
    const cells = text.split(/[,;|"[\]\t\r\n]+/);
    const telling = cells.filter((cell) => /[^ -~]/.test(cell));
    // The last ones, since a header comes first, and of those the longest, since a grade or a total is short.
    const last = [...new Set((telling.length > 0 ? telling : cells).slice(-20))];
    const longest = [...last].sort((a, b) => a.length - b.length).slice(-3);
    const names = last.filter((cell) => longest.includes(cell));
    return names.map((name) => name.trim().slice(0, 30)).join(", ");
  } catch {
    return null;
  }
}

interface EncodingMenuProps {
  file: File;
  onChoose: (encoding: string) => void;
}

/** For a file that is not UTF-8. Encodings are never guessed: the reader can tell at a glance. */
export function EncodingMenu({ file, onChoose }: EncodingMenuProps): JSX.Element {
  const [choices, setChoices] = useState<{ name: (typeof ENCODINGS)[number]; preview: string | null }[]>([]);
  useEffect(() => {
    file.arrayBuffer().then((buffer) => {
      const bytes = new Uint8Array(buffer);
      const all = ENCODINGS.map((name) => ({ name, preview: previewOf(bytes, name) }));
      setChoices(all.filter(({ preview }) => preview !== null));
    });
  }, [file]);
  return (
    <fieldset class="encodings">
      <legend>
        <span role="alert">{rich("encoding.question", { file: <bdi>{file.name}</bdi> })}</span>
      </legend>
      {choices.map(({ name, preview }) => (
        <button type="button" key={name} onClick={() => onChoose(name)}>
          <bdi>{preview}</bdi> <small>{t(`encoding.${name}`)}</small>
        </button>
      ))}
      <small>{t("encoding.none_right")}</small>
    </fieldset>
  );
}
