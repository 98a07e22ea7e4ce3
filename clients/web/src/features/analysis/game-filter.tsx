// Which games the explorer and the library's search count. The address holds that.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import { address, setParams } from "../../lib/router";
import { useStore } from "../../lib/store";
import type { Refusal } from "../../net/connection";
import { insist } from "../../net/insist";
import type { ExploreRequest, GameSource, SearchLibraryRequest, ServerMessage } from "../../net/messages";

export type Filter = Omit<SearchLibraryRequest, "type" | "id" | "offset"> & { source: GameSource };

const SOURCES = ["library", "site", "own"] as const;
const COLORS = ["black", "white"] as const;

/** A list then begins at its top again. */
const narrow = (params: Record<string, string | null>): void => setParams({ ...params, offset: null });

export function useFilter(): Filter {
  const { searchParams } = useStore(address);
  const text = (name: string): string | undefined => searchParams.get(name)?.trim() || undefined;
  const year = (name: string): number | undefined =>
    Number(text(name)) > 0 ? Math.floor(Number(text(name))) : undefined;
  const source = SOURCES.find((each) => each === text("source")) ?? "library";
  const player = text("player");
  return {
    source,
    player,
    color: player || source === "own" ? COLORS.find((each) => each === text("color")) : undefined,
    from_year: year("from"),
    to_year: year("to"),
    event: source === "library" ? text("event") : undefined,
  };
}

/** Stepping through a game asks only where it pauses. */
const PAUSE_MS = 60;

/** The answer to `request` or, while that `isStale`, to an earlier one. */
export function useAnswer<Type extends ServerMessage["type"]>(
  request: ExploreRequest | SearchLibraryRequest,
  type: Type,
): [answer: Extract<ServerMessage, { type: Type }> | Refusal | undefined, isStale: boolean] {
  const key = JSON.stringify(request);
  const [latest, setLatest] = useState<[string, Extract<ServerMessage, { type: Type }> | Refusal]>();
  useEffect(() => {
    let giveUp: (() => void) | undefined;
    const timer = setTimeout(() => {
      giveUp = insist(request, type, (answer) => setLatest([key, answer]));
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      giveUp?.();
    };
  }, [key]);
  return [latest?.[1], latest?.[0] !== key];
}

export function SourceMenu({ source }: Filter): JSX.Element {
  return (
    <label class="field">
      {t("explorer.source")}
      <select
        value={source}
        onChange={({ currentTarget: { value } }) => narrow({ source: value === "library" ? null : value })}
      >
        {SOURCES.map((each) => (
          <option key={each} value={each}>
            {t(`explorer.source.${each}`)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** It keeps its own text, so that an answer that comes meanwhile takes nothing away that is being typed. */
function FilterField({
  name,
  label,
  type = "search",
}: {
  name: string;
  label: string;
  type?: "search" | "number";
}): JSX.Element {
  const given = useStore(address).searchParams.get(name) ?? "";
  const [text, setText] = useState(given);
  useEffect(() => setText(given), [given]);
  return (
    <label class={`field ${type}`}>
      {label}
      <input
        {...(type === "number" ? { type, min: 1, max: 9999 } : { type, maxLength: 100 })}
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={(event) => narrow({ [name]: event.currentTarget.value || null })}
      />
    </label>
  );
}

/** A field counts once it is left, or on Enter. */
export function FilterForm({ filter, withEvent }: { filter: Filter; withEvent?: boolean }): JSX.Element {
  const { source, player, color } = filter;
  return (
    <form
      class="inline-form game-filter"
      aria-label={t("explorer.filter")}
      onSubmit={(event) => event.preventDefault()}
    >
      <FilterField name="player" label={t(source === "library" ? "explorer.player" : "explorer.member")} />
      <label class="field">
        {t(source === "own" && !player ? "explorer.own_color" : "explorer.color")}
        <select
          disabled={!player && source !== "own"}
          value={color ?? ""}
          onChange={(event) => narrow({ color: event.currentTarget.value || null })}
        >
          <option value="">{t("explorer.either")}</option>
          {COLORS.map((each) => (
            <option key={each} value={each}>
              {colorName(each)}
            </option>
          ))}
        </select>
      </label>
      {withEvent && source === "library" && <FilterField name="event" label={t("explorer.event")} />}
      <FilterField name="from" type="number" label={t("explorer.from")} />
      <FilterField name="to" type="number" label={t("explorer.to")} />
      <button type="submit">{t("explorer.search")}</button>
    </form>
  );
}
