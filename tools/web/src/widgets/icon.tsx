const paths = {
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  down: "M4 6l4 4 4-4",
  back: "M10 3L5 8l5 5",
  forward: "M6 3l5 5-5 5",
  first: "M4 3v10M12 3L7 8l5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  fork: "M1.5 8H5c4 0 3-4.5 9-4.5M5 8c4 0 3 4.5 9 4.5",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5L14 14",
  share: "M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9",
  folder: "M2 3.5h4L7.5 5H14v8H2z",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 2v12M10 3v10M12 4v8",
  enlarge: "M9.5 2.5h4v4M13.5 2.5L9 7M6.5 13.5h-4v-4M2.5 13.5L7 9",
  stop: "M4 4h8v8H4z",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  history: "M2.6 5.5A6 6 0 112 8.5M2.2 2.5v3.2h3.2M8 5v3.3l2.2 1.4",
  check: "M3 8.5l3.5 3.5L13 4.5",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
