import type { JSX } from "preact";

const PATHS = {
  first: "M6 5v14M18 6l-6 6 6 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M18 5v14M6 6l6 6-6 6",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  undo: "M8 5l-4 4 4 4M4 9h10.5a5 5 0 010 10H10",
  equal: "M5 9h14M5 15h14",
  close: "M6 6l12 12M18 6L6 18",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  check: "M5 13l4.5 4.5L19 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  download: "M12 3v12M8 11l4 4 4-4M5 15v5h14v-5",
  send: "M12 19V5M6 11l6-6 6 6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M14.5 12a2.5 2.5 0 11-5 0 2.5 2.5 0 015 0",
  person: "M16 8a4 4 0 11-8 0 4 4 0 018 0M4.5 21c1-7.5 14-7.5 15 0",
  globe: "M21 12a9 9 0 11-18 0 9 9 0 0118 0H3M12 3c-5.5 5-5.5 13 0 18 5.5-5 5.5-13 0-18",
  menu: "M4 6h16M4 12h16M4 18h16",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M13 4v6h4V4zM7 14v6h4v-6z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
