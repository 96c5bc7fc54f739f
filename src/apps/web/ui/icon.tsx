import type { JSX } from "preact";

const PATHS = {
  plus: "M8 3v10M3 8h10",
  check: "m3.5 8.5 3 3 6-7",
  cross: "m4 4 8 8m0-8-8 8",
  dash: "M4.5 8h7",
  alert: "M8 3.5v5.5m0 3v.2",
  chevron: "m4.5 6.25 3.5 3.5 3.5-3.5",
  file: "M9 1.75H4.5a1 1 0 0 0-1 1v10.5a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.25L9 1.75v3.5h3.5",
  box: "M2 3h12v3H2zm1 3v7h10V6M6.5 9h3",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  download: "M8 2.5v8m-3-3 3 3 3-3M3 13.5h10",
  search: "m10.5 10.5 3 3M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0",
  spinner: "M13 8a5 5 0 1 1-5-5",
  circle: "M12 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
