// The wearer's screens, in the order of their tabs.

import { historyScreen } from "./history.js";
import { nowScreen } from "./now.js";
import { settingsScreen } from "./settings.js";

export const WEARER_SCREENS = {
  now: { role: "wearer", title: "Now", show: nowScreen },
  history: { role: "wearer", title: "History", show: historyScreen },
  settings: { role: "wearer", title: "Settings", show: settingsScreen },
};
