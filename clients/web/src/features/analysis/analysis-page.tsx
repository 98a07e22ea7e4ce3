import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { legalMoves, START } from "../../board/rules";
import { t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import type { Color } from "../../net/messages";
import { FirstMoveChoice } from "../../shared/new-game/fields";
import { keepStudiedFirst, studiedFirst } from "../../shared/study/first-move";
import { bareTree } from "../../shared/study/tree";
import { MessagePage } from "../../ui/page";
import { AnalysisView } from "./analysis-view";
import type { Subject } from "./subject";

/**
 * A board with no game on it. The address may hold its `position`, or else who moves `first`; a `line` tells that
 * too. A `copy` keeps its variations apart from others with the same start.
 */
export function AnalysisPage(): JSX.Element {
  const [given, named, line, copy] = ["position", "first", "line", "copy"].map(useParam);
  const [, board, side] = given?.match(/^([XO-]{64}) ?([XO])$/) ?? [];
  const opens = (color: Color): boolean =>
    legalMoves(START, color).includes(`${line?.slice(0, 2).toLowerCase()}`);
  const isBlack = side
    ? side === "X"
    : opens("black") || ((named ?? studiedFirst()) === "black" && !opens("white"));
  const first = isBlack ? "black" : "white";
  const position = board && board !== START ? `${board} ${side}` : null;
  const key = `${position ?? first}${copy ?? ""}`;
  const subject = useMemo(
    (): Subject => ({
      ...{ key, first, position, moves: "", opening_plies: 0, result: null, me: null },
      names: { black: null, white: null },
      tree: bareTree(""),
    }),
    [key],
  );
  // The line that told it may be deleted.
  useLayoutEffect(
    () => void (given || setParams({ first: isBlack || studiedFirst() === "black" ? first : null })),
    [key, named],
  );

  if (given && !board)
    return <MessagePage title={t("site.not_found")}>{t("site.not_found_text")}</MessagePage>;
  return (
    <AnalysisView key={key} subject={subject}>
      <p>
        <b>{t("analysis.title")}</b>
      </p>
      <p class="muted origin">{t("analysis.how_to")}</p>
      {!given && !line && (
        <FirstMoveChoice
          value={first}
          onChange={(chosen) => {
            keepStudiedFirst(chosen);
            setParams({ first: chosen });
          }}
        />
      )}
    </AnalysisView>
  );
}
