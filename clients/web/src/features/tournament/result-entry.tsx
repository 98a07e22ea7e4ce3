import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatList } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Color, Pairing, SetResultRequest, TournamentMessage } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { Chip, Switch } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { ProblemNote } from "../../ui/submission";
import { focusIfFree } from "./focus";
import { namesIn } from "./names";
import { COLORS, discsIn, seatsMeant } from "./result-typing";
import { roundInWords, scoreInWords } from "./words";
import "./desk.lazy.css";

const resultInWords = ({ score, forfeit }: Pick<Pairing, "score"> & { forfeit?: boolean | null }): string =>
  facts(score && scoreInWords(score), forfeit && t("tournament.forfeit"));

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
  const [failures, setFailures] = useState<
    { result: SetResultRequest; pairing: Pairing; problem: Problem }[]
  >([]);
  const [hasBalked, setBalked] = useState(false);
  const [turns, setTurns] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  const seats = seatsMeant(which, boards, state);
  const seat = seats.length === 1 ? seats[0] : undefined;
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
    setBalked(false);
  }

  async function send(result: SetResultRequest, pairing: Pairing): Promise<void> {
    const { board, score } = result;
    const wasLast = open.every((each) => each.board === board);
    setSaved("");
    // What another has entered meanwhile was told, and cannot be tried again.
    setFailures((all) =>
      all.filter((each) => each.result.board !== board && each.problem.reason !== "board_changed"),
    );
    setSending((all) => [...all, board]);
    const problem = await connection.attempt(result);
    setSending((all) => all.filter((each) => each !== board));
    if (problem) return setFailures((all) => [...all, { result, pairing, problem }]);
    const text = t("scoring.saved", {
      board,
      score: resultInWords({ score, forfeit: result.forfeit }),
      black: nameOf(pairing.black),
      white: nameOf(pairing.white),
    });
    setSaved(text);
    // This form goes with its round.
    if (wasLast) showToast(text);
  }

  function save(event: Event): void {
    event.preventDefault();
    // An Enter in an empty field only moves on.
    setBalked(seat ? !!typed?.text : which !== "");
    if (!seat || !typed || !entered) {
      focus(seat ? (typed?.color ?? seat.color) : "which");
      return;
    }
    // A slip in the board's number must not replace a result.
    if (typed.seen.score && !hasBalked) return;
    const { board } = seat.pairing;
    const black = typed.color === "black" ? entered.discs : 64 - entered.discs;
    const others = open.filter((each) => each.board !== board);
    choose(`${(others.find((each) => each.board > board) ?? others[0])?.board ?? ""}`);
    setTurns(turns + 1);
    const seen = { score: typed.seen.score };
    send(
      {
        type: "set_result",
        tournament,
        round,
        board,
        score: { black, white: 64 - black },
        seen,
        forfeit: entered.forfeit,
        key: linkKey,
      },
      seat.pairing,
    );
  }

  /** Why the last Enter saved nothing. */
  function obstacle(): string {
    if (seats.length > 1)
      return t("scoring.several", {
        names: formatList(seats.slice(0, 4).map(({ pairing, color }) => nameOf(pairing[color]))),
      });
    if (!seat) return t("scoring.no_seat", { text: which });
    return entered && typed?.seen.score
      ? t("scoring.save_again", { score: resultInWords(typed.seen) })
      : t("scoring.bad_discs");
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
          onInput={({ currentTarget: { value: text } }) => {
            setBalked(false);
            if (seat) setTyped({ color, text, seen: typed?.seen ?? seat.pairing });
          }}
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
      {typed && entered && entered.discs % 64 === 0 && (
        // A number pad has no letters.
        <Switch
          label={t("scoring.forfeit")}
          detail={t("scoring.forfeit_detail")}
          on={entered.forfeit}
          onChange={(on) => setTyped({ ...typed, text: `${entered.discs}${on ? "f" : ""}` })}
        />
      )}
      {hasBalked ? (
        <p class="problem" role="alert">
          {obstacle()}
        </p>
      ) : (
        seat?.pairing.score && (
          <p class="note">{t("scoring.corrects", { score: resultInWords(seat.pairing) })}</p>
        )
      )}
      {failures.map(({ result, pairing, problem }) => (
        <div key={result.board}>
          <b>{t("scoring.not_saved", { board: result.board, score: scoreInWords(result.score) })}</b>
          <ProblemNote problem={problem} />
          {problem.reason !== "board_changed" && (
            <button type="button" onClick={() => send(result, pairing)}>
              {t("scoring.try_again")}
            </button>
          )}
        </div>
      ))}
      <p role="status">
        {sending.length > 0 ? t("scoring.saving", { boards: sending.join(", ") }) : !hasBalked && saved}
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
