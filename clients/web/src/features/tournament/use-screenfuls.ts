import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const SCREEN_MS = 15_000;

/**
 * Pages through `total` items by what fits in `box`. Draw up to `most` of them there, as elements that match
 * `selector`: those that do not fit whole are hidden, and begin the next page.
 */
export function useScreenfuls<Box extends HTMLElement>(
  total: number,
  most: number,
  selector: string,
): [box: RefObject<Box>, range: [from: number, to: number]] {
  const box = useRef<Box>(null);
  const [start, setStart] = useState(0);
  const from = start < total ? start : 0;
  const next = useRef(0);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const items = [...element.querySelectorAll<HTMLElement>(selector)];
      const floor = element.getBoundingClientRect().bottom + 1;
      const fitting = Math.max(
        1,
        items.filter((item) => item.getBoundingClientRect().bottom <= floor).length,
      );
      for (const [index, item] of items.entries()) item.style.visibility = index < fitting ? "" : "hidden";
      // Not an index past the end, which a newcomer would turn into a page of its own.
      next.current = from + fitting < total ? from + fitting : 0;
    });
    // An observer also reports once at the start.
    observer.observe(element);
    return () => observer.disconnect();
  });

  useEffect(() => {
    const timer = setInterval(() => setStart(next.current), SCREEN_MS);
    return () => clearInterval(timer);
  }, []);
  return [box, [from, from + most]];
}
