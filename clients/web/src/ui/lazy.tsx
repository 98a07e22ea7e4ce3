import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

/** A component whose code is fetched when it is first shown, which keeps the first page small. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props): JSX.Element | null {
    const [outcome, setOutcome] = useState<"loaded" | "failed" | null>(null);
    useEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setOutcome("loaded");
        },
        () => setOutcome("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (outcome !== "failed") return null;
    // After an upgrade the old file is gone, and browsers remember a failed import: only a reload helps.
    return (
      <button type="button" onClick={() => location.reload()}>
        Could not load this part. Reload
      </button>
    );
  };
}
