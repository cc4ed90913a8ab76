import { svg } from "./dom.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
const PATHS = {
  now: "M12 3a9 9 0 1 1-9 9M12 16.5a4.5 4.5 0 1 0-4.5-4.5M12 12h.01",
  history: "M5 20v-7M12 20V5M19 20V10",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  people:
    "M5.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M2.5 20a6.5 5.5 0 0 1 13 0M16 4.8a3.5 3.5 0 0 1 0 6.4M21.5 20a6 5.5 0 0 0-3-4.6",
  devices: "M9 3h6a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H9a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3M10 8h4M10 11h4M12 17h.01",
  data: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
  leave: "M10 4H6a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h4M10 12h10M16 8l4 4l-4 4",
  within: `${RING}M8 12.5l2.7 2.7L16 9.5`,
  warning: "M10.3 4.5a2 2 0 0 1 3.4 0l7.3 12.5a2 2 0 0 1-1.7 3H4.7A2 2 0 0 1 3 17zM12 9v4M12 16.5h.01",
  unknown: `${RING}M9.6 9.6a2.5 2.5 0 1 1 3.4 2.4c-.7.3-1 .8-1 1.5M12 16.6h.01`,
  clock: `${RING}M12 7.5V12l3 2`,
  offline: "M4 4l16 16M17 18H7.5A4.5 4.5 0 0 1 7 9M10.5 6.2a6 6 0 0 1 7.5 4.4a3.8 3.8 0 0 1 2.7 5.4",
  rising: "M6 17L17 6M9 6h8v8",
  falling: "M6 7l11 11M9 18h8v-8",
  steady: "M4 12h15M14 7l5 5l-5 5",
  earlier: "M14.5 6l-6 6l6 6",
  later: "M9.5 6l6 6l-6 6",
  edit: "M4 20h4L19 9a2.8 2.8 0 0 0-4-4L4 16zM13.5 6.5l4 4",
  report: "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5M9 13h6M9 17h4",
  calendar: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M4 10h16M8 3v4M16 3v4",
  bell: "M6 10a6 6 0 0 1 12 0v4l2 3H4l2-3zM10 20h4",
  overview: "M4 4h7v7H4zM14 4h6v4h-6zM14 11h6v9h-6zM4 14h7v6H4z",
  shifts: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M8 3v4M16 3v4M8 12h5M11 16h5",
  results: "M4 4v16h16M8 15l3.5-4l3 2.5L19 8",
  manage: "M4 7h16M4 12h16M4 17h16",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 20h14",
  battery: "M5 7h11a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2M21 11v2M7 10.5v3",
  key: "M4 15.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0M11 12.5L19.5 4M16.5 7l2.5 2.5",
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
};

/** Decoration: words always stand beside it. `name` is one of the above, or a path on a grid of 24 by 24. */
export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] ?? name }));
