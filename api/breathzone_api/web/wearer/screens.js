// The wearer's screens, in the order of their tabs, and the one that staff share.

import { diaryScreen } from "./diary/screen.js";
import { historyScreen } from "./history.js";
import { nowScreen } from "./now.js";
import { reportScreen } from "./report.js";
import { sensorScreen } from "./sensor.js";
import { settingsScreen } from "./settings.js";

const isBlinded = ({ me }) => Boolean(me.blinded);
const seesLevels = ({ me }) => !me.blinded;

export const WEARER_SCREENS = {
  now: { role: "wearer", title: "Now", show: nowScreen, allowed: seesLevels },
  sensor: { role: "wearer", title: "Sensor", icon: "devices", show: sensorScreen, allowed: isBlinded },
  history: { role: "wearer", title: "History", show: historyScreen, allowed: seesLevels },
  diary: { role: "wearer", title: "Diary", icon: "edit", show: diaryScreen },
  settings: { role: "wearer", title: "Settings", show: settingsScreen },
  report: { role: "wearer", title: "Report", hidden: true, under: "history", show: reportScreen, allowed: seesLevels },
  "person-report": {
    role: "coordinator",
    title: "Report",
    hidden: true,
    under: "people",
    showOne: (session, userId) => reportScreen({ ...session, userId }),
  },
};
