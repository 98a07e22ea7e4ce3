import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadParts } from "../i18n/catalogue";
import type { Part } from "../i18n/parts";
import { t } from "../i18n/t";

export type Lazy<Props> = ComponentType<Props> & { preload: () => Promise<boolean> };

/**
 * A component whose code is fetched when it is first shown, with those `parts` of the catalogue. That keeps the
 * first page small.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  ...parts: Part[]
): Lazy<Props> {
  let Loaded: ComponentType<Props> | undefined;

  async function preload(): Promise<boolean> {
    try {
      [Loaded] = await Promise.all([load(), loadParts(...parts)]);
    } catch {}
    return Loaded !== undefined;
  }

  function Component(props: Props): JSX.Element | null {
    const [hasLoaded, setLoaded] = useState<boolean | null>(null);
    // It may arrive between this render and the effect, and must then still be drawn.
    const isDrawn = Loaded !== undefined;
    useEffect(() => void (isDrawn || preload().then(setLoaded)), []);
    if (Loaded) return <Loaded {...props} />;
    if (hasLoaded !== false) return null;
    // After an upgrade the old file is gone, and browsers remember a failed import: only a reload helps.
    return (
      <button type="button" class="reload" onClick={() => location.reload()}>
        {t("site.reload")}
      </button>
    );
  }
  return Object.assign(Component, { preload });
}
