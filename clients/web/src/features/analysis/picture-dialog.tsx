import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { countDiscs, type Position } from "../../board/rules";
import { colorName, countsInWords } from "../../board/words";
import { facts, t } from "../../i18n/t";
import type { Color, Result } from "../../net/messages";
import { resultInBrief } from "../../shared/words";
import { Dialog } from "../../ui/dialog";
import { Choice } from "../../ui/fields";
import { Icon } from "../../ui/icon";
import { saveFile } from "../../ui/save-file";
import { Picture, type PictureProps } from "./picture";
import type { Analysis } from "./use-analysis";
import { whereAndWhen } from "./where-and-when";

function diagramOf({ shown: { board, turn, last } }: Analysis): PictureProps {
  const state = facts(
    turn && t("analysis.to_move", { color: colorName(turn) }),
    countsInWords(countDiscs(board)),
  );
  return { board, last: last?.square, captions: [state] };
}

/** Of the line that is shown. Only the game itself has players and a result. */
function scoreSheetOf({ subject, line, positions }: Analysis): PictureProps {
  const { record, names } = subject;
  const { moves, result } = record ?? subject;
  const discs = countDiscs((positions.at(-1) as Position).board);
  const isGame = line === moves;
  const player = (color: Color): string | null =>
    names[color] && t("format.labelled", { label: colorName(color), text: names[color] });
  return {
    board: (positions[0] as Position).board,
    moves: positions.flatMap(({ last }) => last ?? []),
    captions: [
      isGame && facts(player("black"), player("white")),
      isGame && record && whereAndWhen(record),
      isGame && result ? resultInBrief(result as Result, discs) : countsInWords(discs),
    ].flatMap((caption) => caption || []),
  };
}

async function pngOf(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 2 * image.width,
    height: 2 * image.height,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob as Blob)));
}

export function PictureDialog({
  analysis,
  onClose,
}: {
  analysis: Analysis;
  onClose: () => void;
}): JSX.Element {
  const [kind, setKind] = useState<"position" | "score-sheet">("position");
  const svg = useRef<SVGSVGElement>(null);
  async function save(format: string): Promise<void> {
    const text = new XMLSerializer().serializeToString(svg.current as SVGSVGElement);
    saveFile(format === "svg" ? text : await pngOf(text), `othello-${kind}.${format}`);
  }
  return (
    <Dialog title={t("tools.open.picture")} onClose={onClose}>
      <Choice
        legend={t("tools.picture_of")}
        value={kind}
        choices={[
          ["position", t("tools.position")],
          ["score-sheet", t("tools.score_sheet")],
        ]}
        onChange={setKind}
      />
      <div class="picture">
        <Picture svg={svg} {...(kind === "position" ? diagramOf(analysis) : scoreSheetOf(analysis))} />
      </div>
      <div class="buttons">
        {["png", "svg"].map((format) => (
          <button key={format} type="button" onClick={() => save(format)}>
            <Icon name="download" /> {t("tools.save_as", { format: format.toUpperCase() })}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
