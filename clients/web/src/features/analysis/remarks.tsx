import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { ImportRemark } from "../../net/messages";
import { explain, type Problem } from "../../net/problems";
import "./picker.lazy.css";

/** A problem or a note of an import. The tab stores it, so it is plain data, and is worded when it is shown. */
export type Remark =
  | { file: string; game?: number | null; about: ImportRemark }
  | { file: string; failure: Problem }
  | { own: "no_game" | "too_many_games" };

const SHOWN = 20;

function placeOf(game: number | null | undefined, { line, move }: ImportRemark): string | null {
  if (!game) return line ? t("records.at_line", { line }) : null;
  if (line)
    return move
      ? t("records.at_game_line_move", { game, line, move })
      : t("records.at_game_line", { game, line });
  return move ? t("records.at_game_move", { game, move }) : t("records.at_game", { game });
}

function inWords(remark: Remark): string | null {
  if ("own" in remark) return t(`records.${remark.own}`);
  const text = "about" in remark ? explain(remark.about, "cause") : explain(remark.failure);
  const places = ["about" in remark && placeOf(remark.game, remark.about), remark.file];
  return (
    text &&
    places.reduce<string>(
      (said, place) => (place ? t("format.labelled", { label: place, text: said }) : said),
      text,
    )
  );
}

export function Remarks({ all, kind }: { all: Remark[]; kind: "problems" | "notes" }): JSX.Element {
  return (
    <>
      {all.slice(0, SHOWN).map((remark, index) => (
        <p key={index}>{inWords(remark)}</p>
      ))}
      {all.length > SHOWN && <p>{t(`records.more_${kind}`, { count: all.length - SHOWN })}</p>}
    </>
  );
}

export const ImportNotes = ({ notes }: { notes: Remark[] }): JSX.Element => (
  <div role="status" class={notes.length > 0 ? "note problems import-notes" : "unseen"}>
    <Remarks all={notes} kind="notes" />
  </div>
);
