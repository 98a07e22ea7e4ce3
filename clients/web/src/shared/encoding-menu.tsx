import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

/** By IANA's names, which the browser and the server both know. */
const ENCODINGS: [name: string, label: string][] = [
  ["windows-1252", "Western European"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-jp", "Japanese (EUC)"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["koi8-r", "Cyrillic (KOI8)"],
  ["gb18030", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-874", "Thai"],
  ["utf-16le", "Unicode (UTF-16)"],
  ["utf-16be", "Unicode (UTF-16, big-endian)"],
];

/** A few names as they read in that encoding; null if the bytes cannot be in it. */
function previewOf(bytes: Uint8Array, encoding: string): string | null {
  if (encoding.startsWith("utf-16") !== bytes.includes(0)) return null;
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (/[\x80-\x9f\p{Private_Use}]/u.test(text)) return null;
    const cells = text.split(/[,;|"[\]\t\r\n]+/);
    const telling = cells.filter((cell) => /[^ -~]/.test(cell));
    // The last ones, since a header comes first.
    const names = [...new Set((telling.length > 0 ? telling : cells).slice(-20))].slice(-3);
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
  const [choices, setChoices] = useState<{ name: string; label: string; preview: string | null }[]>([]);
  useEffect(() => {
    file.arrayBuffer().then((buffer) => {
      const bytes = new Uint8Array(buffer);
      const all = ENCODINGS.map(([name, label]) => ({ name, label, preview: previewOf(bytes, name) }));
      setChoices(all.filter(({ preview }) => preview !== null));
    });
  }, [file]);
  return (
    <fieldset class="encodings">
      <legend>
        <span role="alert">
          <bdi>{file.name}</bdi> does not say which encoding it is in. Choose the one in which the names are
          right.
        </span>
      </legend>
      {choices.map(({ name, label, preview }) => (
        <button type="button" key={name} onClick={() => onChoose(name)}>
          <bdi>{preview}</bdi> <small>{label}</small>
        </button>
      ))}
      <small>If none is right, save the file as UTF-8 and choose it again.</small>
    </fieldset>
  );
}
