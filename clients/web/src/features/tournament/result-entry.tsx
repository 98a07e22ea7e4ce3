import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { facts, t } from "../../i18n/t";
import { halfWidth } from "../../lib/text";
import { connection } from "../../net/connection";
import type { Color, Pairing, TournamentMessage } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { Chip } from "../../ui/fields";
import { ProblemNote } from "../../ui/submission";
import { focusIfFree } from "./focus";
import { namesIn } from "./names";
import { roundInWords, scoreInWords } from "./words";
import "./desk.lazy.css";

const COLORS = ["black", "white"] as const;

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

interface Seat {
  pairing: Pairing;
  color: Color;
}

/** Of a board's number, or of the one player whose name has words that begin so. */
function seatMeant(typed: string, boards: Pairing[], nameOf: (id: string) => string): Seat | undefined {
  const wanted = wordsOf(typed);
  const seats = boards.flatMap((pairing) => COLORS.map((color) => ({ pairing, color })));
  if (/^\d*$/.test(wanted.join("")))
    return seats.find(({ pairing }) => `${pairing.board}` === wanted.join(" "));
  const [seat, rival] = seats.filter(({ pairing, color }) => {
    const words = wordsOf(nameOf(pairing[color]));
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  });
  return rival ? undefined : seat;
}

/** "40", or "64f" for a forfeit. */
function discsIn(typed: string): { discs: number; forfeit: boolean } | null {
  const [, digits, other, mark] =
    halfWidth(typed)
      .trim()
      .match(/^(\d\d?)(?:[-–ー ](\d\d?))?\s*(f)?$/i) ?? [];
  const discs = Number(digits);
  const fits = discs <= 64 && (!other || discs + Number(other) === 64) && (!mark || discs % 64 === 0);
  return fits ? { discs, forfeit: !!mark } : null;
}

/** Enters the results of the present round's real boards, one after another, without waiting for the server. */
export function ResultEntry({
  state,
  linkKey,
}: {
  state: TournamentMessage;
  linkKey?: string | null;
}): JSX.Element {
  const { tournament, round } = state;
  const nameOf = namesIn(state);
  const boards = state.pairings.boards.filter(({ game }) => !game);
  const [sending, setSending] = useState<number[]>([]);
  const open = boards.filter(({ board, score }) => !score && !sending.includes(board));
  const [which, setWhich] = useState(`${open[0]?.board ?? ""}`);
  // With the board as it was when the typing began: a result that has come since is not replaced unseen.
  const [typed, setTyped] = useState<{ color: Color; text: string; seen: Pairing } | null>(null);
  const [saved, setSaved] = useState("");
  const [failures, setFailures] = useState<Record<number, Problem | null>>({});
  const [turns, setTurns] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  const seat = seatMeant(which, boards, nameOf);
  const entered = typed && discsIn(typed.text);

  function focus(name: string): void {
    const field = form.current?.querySelector<HTMLInputElement>(`[name=${name}]`);
    field?.focus();
    field?.select();
  }
  useEffect(() => focusIfFree(form.current?.querySelector("input") ?? null), []);
  // A touch screen keeps its number pad, and has the buttons to choose another board.
  useLayoutEffect(
    () => void (turns > 0 && focus(matchMedia("(pointer: fine)").matches ? "which" : "black")),
    [turns],
  );

  function choose(text: string): void {
    setWhich(text);
    setTyped(null);
  }

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    if (!seat) return focus("which");
    if (!typed || !entered) return focus(typed?.color ?? seat.color);
    const { board } = seat.pairing;
    const black = typed.color === "black" ? entered.discs : 64 - entered.discs;
    const score = { black, white: 64 - black };
    const others = open.filter((each) => each.board !== board);
    choose(`${(others.find((each) => each.board > board) ?? others[0])?.board ?? ""}`);
    setTurns(turns + 1);
    setSending((all) => [...all, board]);
    const seen = { score: typed.seen.score };
    const refusal = await connection.attempt({
      type: "set_result",
      tournament,
      round,
      board,
      score,
      seen,
      forfeit: entered.forfeit,
      key: linkKey,
    });
    setSending((all) => all.filter((each) => each !== board));
    setFailures((all) => ({ ...all, [board]: refusal }));
    const names = { black: nameOf(seat.pairing.black), white: nameOf(seat.pairing.white) };
    if (!refusal) setSaved(t("scoring.saved", { board, score: scoreInWords(score), ...names }));
  }

  function discsField(color: Color): JSX.Element {
    const isTyped = typed?.color === color;
    return (
      <label class="field" key={color}>
        <span>
          <Chip color={color} /> <bdi>{seat ? nameOf(seat.pairing[color]) : t(`color.${color}`)}</bdi>
        </span>
        <input
          name={color}
          inputMode="numeric"
          autocomplete="off"
          aria-invalid={isTyped && !entered && typed.text !== ""}
          value={isTyped ? typed.text : entered ? `${64 - entered.discs}` : ""}
          onInput={({ currentTarget: { value: text } }) =>
            seat && setTyped({ color, text, seen: typed?.seen ?? seat.pairing })
          }
        />
      </label>
    );
  }

  return (
    <section class="card stack across" aria-label={t("scoring.heading")}>
      <h2>{facts(t("scoring.heading"), roundInWords(state, round))}</h2>
      <form class="result-entry" ref={form} onSubmit={save}>
        <label class="field">
          {t("scoring.which")}
          <input
            name="which"
            autocomplete="off"
            spellcheck={false}
            aria-invalid={!seat && which !== ""}
            value={which}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => choose(event.currentTarget.value)}
          />
        </label>
        {COLORS.map(discsField)}
        <button type="submit" class="primary">
          {t("scoring.save")}
        </button>
      </form>
      {seat?.pairing.score && (
        <p class="note">{t("scoring.corrects", { score: scoreInWords(seat.pairing.score) })}</p>
      )}
      {Object.entries(failures).map(
        ([board, failure]) =>
          failure && (
            <div key={board}>
              <b>{t("scoring.not_saved", { board })}</b>
              <ProblemNote problem={failure} />
            </div>
          ),
      )}
      <p role="status" class={saved ? undefined : "unseen"}>
        {saved}
      </p>
      {open.length > 0 && (
        <fieldset>
          <legend>{t("scoring.open", { count: open.length })}</legend>
          <div class="buttons toggles">
            {open.map(({ board }) => (
              <button
                type="button"
                key={board}
                tabIndex={-1}
                aria-label={t("tournament.board", { board })}
                aria-pressed={seat?.pairing.board === board}
                onClick={() => {
                  choose(`${board}`);
                  focus("black");
                }}
              >
                {board}
              </button>
            ))}
          </div>
        </fieldset>
      )}
      <small class="muted">{t("scoring.help")}</small>
    </section>
  );
}
