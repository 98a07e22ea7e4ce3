import type { ComponentChildren, JSX } from "preact";
import { t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import { isOn } from "../../net/site";
import { lazy } from "../../ui/lazy";
import { GamePanel } from "./game-panel";
import type { Analysis } from "./use-analysis";

const PANELS = {
  variations: lazy(async () => (await import("./variations-panel")).VariationsPanel, "tools"),
  explorer: lazy(async () => (await import("./explorer-panel")).ExplorerPanel, "explorer"),
  board: lazy(async () => (await import("./board-panel")).BoardPanel, "tools"),
};
const TABS = ["game", "variations", "explorer", "board"] as const;

interface PanelsProps {
  analysis: Analysis;
  findings?: JSX.Element;
  children: ComponentChildren;
}

/** What stands beside the board. Its tabs are buttons, since the arrow keys step through the moves. */
export function Panels({ analysis, findings, children }: PanelsProps): JSX.Element {
  const asked = useParam("tab");
  const tabs = TABS.filter((each) => each !== "explorer" || isOn("study"));
  const tab = tabs.find((each) => each === asked) ?? "game";
  const Panel = tab === "game" ? null : PANELS[tab];
  return (
    <div class="side">
      <nav class="tabs" aria-label={t("analysis.tabs")} data-repeats>
        {tabs.map((each) => (
          <button
            key={each}
            type="button"
            class="quiet"
            aria-current={each === tab || undefined}
            onClick={() => setParams({ tab: each === "game" ? null : each })}
          >
            {t(`analysis.tab.${each}`)}
          </button>
        ))}
      </nav>
      {Panel ? (
        <Panel analysis={analysis} />
      ) : (
        <GamePanel analysis={analysis} findings={findings}>
          {children}
        </GamePanel>
      )}
    </div>
  );
}
