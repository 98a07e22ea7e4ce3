import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { studyPath } from "../../lib/paths";
import { useParam } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import type { Color, OpeningsDocument, StudyDocument } from "../../net/messages";
import { explain } from "../../net/problems";
import { useFetched } from "../../net/use-fetched";
import { colorChoice, FirstMoveChoice } from "../../shared/new-game/fields";
import { keepStudiedFirst, studiedFirst } from "../../shared/study/first-move";
import { openingName } from "../../shared/words";
import { Choice } from "../../ui/fields";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { openingBook, studyBook } from "./book";
import { DrillView } from "./drill-view";
import { useOwnStudies } from "./own-studies";
import "../../shared/study/study.lazy.css";
import "./practice.lazy.css";

const COLORS = ["black", "white"] as const;
const colorIn = (text: string | null): Color | undefined => COLORS.find((color) => color === text);

/** The address holds the `opening` or the `study`, the viewer's `color`, and who moves `first` in an opening. */
export function DrillsPage(): JSX.Element {
  const [name, code] = [useParam("opening"), useParam("study")];
  const me = colorIn(useParam("color"));
  const first = colorIn(useParam("first")) ?? "black";
  const openings = useFetched<OpeningsDocument>("openings");
  const study = useFetched<StudyDocument>(code && `studies/${encodeURIComponent(code)}`);
  const opening = openings.value?.openings.find((each) => each.name === name);
  const book = useMemo(
    () => (study.value ? studyBook(study.value.game) : opening && openingBook(opening.moves, first)),
    [study.value, opening, first],
  );

  const problem = study.problem ?? openings.problem;
  if (problem) return <MessagePage title={t("drill.title")}>{explain(problem)}</MessagePage>;
  if (!openings.value || (code && !study.value)) return <Loading>{t("game.loading")}</Loading>;
  if (!book || !me) return <Chooser {...openings.value} only={study.value} />;
  return (
    <DrillView
      key={`${code} ${name} ${me} ${first}`}
      {...{ book, me }}
      name={study.value?.study.name ?? openingName(`${name}`)}
      addressOf={(path) =>
        code ? `${studyPath(code)}?line=${path}` : `/analysis?first=${first}&line=${path}&tab=explorer`
      }
    />
  );
}

interface Sides {
  color: Color;
  first: Color;
}

/** With `only`, it asks for no more than the side to play in that study. */
function Chooser({ openings, only }: OpeningsDocument & { only?: StudyDocument }): JSX.Element {
  const [own] = useOwnStudies();
  const studies = only ? [only.study] : (own ?? []);
  const [sides, setSides] = useState<Sides>({
    color: "white",
    ...browserStorage.read<Sides>("drill"),
    first: studiedFirst(),
  });
  function change(part: Partial<Sides>): void {
    browserStorage.write("drill", { ...sides, ...part });
    if (part.first) keepStudiedFirst(part.first);
    setSides({ ...sides, ...part });
  }
  useTitle(t("drill.title"));
  return (
    <div class="stack study-page">
      <div class="hero">
        <h1>{t("drill.title")}</h1>
        <p>{t("drill.pitch")}</p>
      </div>
      <div class="card stack">
        <Choice
          legend={t("drill.your_color")}
          value={sides.color}
          choices={(["white", "black"] as const).map(colorChoice)}
          onChange={(color) => change({ color })}
        />
        {!only && (
          <FirstMoveChoice
            legend={t("drill.first")}
            value={sides.first}
            onChange={(first) => change({ first })}
          />
        )}
      </div>
      {studies.length > 0 && (
        <section class="card stack" aria-label={t("drill.studies")}>
          <h2>{t("drill.studies")}</h2>
          <div class="menu places">
            {studies.map(({ study, name }) => (
              <a
                key={study}
                class={only ? "button primary" : "button"}
                href={`/drills?study=${study}&color=${sides.color}`}
              >
                <bdi>{name}</bdi>
              </a>
            ))}
          </div>
        </section>
      )}
      {!only && (
        <section class="card stack" aria-label={t("drill.openings")}>
          <h2>{t("drill.openings")}</h2>
          <div class="menu places">
            {openings.map(({ name, moves }) => (
              <a
                key={name}
                class="button"
                href={`/drills?${new URLSearchParams({ opening: name, ...sides })}`}
              >
                {openingName(name)} <small>{t("drill.moves", { count: moves.length / 2 })}</small>
              </a>
            ))}
          </div>
        </section>
      )}
    </div>
  );
}
