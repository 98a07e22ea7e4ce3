import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { gamePath } from "../../lib/paths";
import { useParam } from "../../lib/router";
import type { GameCode } from "../../net/messages";
import { bareTree } from "../../shared/study/tree";
import { Reviewed } from "./reviewed";
import type { ReviewedGame } from "./reviewed-game";
import { WithGame } from "./with-game";

export function ReviewPage({ game }: { game: GameCode }): JSX.Element {
  return <WithGame game={game}>{(reviewed) => <OwnGame code={game} reviewed={reviewed} />}</WithGame>;
}

function OwnGame({ code, reviewed }: { code: GameCode; reviewed: ReviewedGame }): JSX.Element {
  const [move, line] = [useParam("move"), useParam("line")];
  const subject = useMemo(() => ({ ...reviewed, key: code, tree: bareTree(reviewed.moves) }), [reviewed]);
  return <Reviewed subject={subject} closed={gamePath(code) + (move && !line ? `?move=${move}` : "")} />;
}
