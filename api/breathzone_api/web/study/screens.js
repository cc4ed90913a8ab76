// The screens of a study or a workplace, in the order of their tabs.

import { dayScreen } from "./overview/day.js";
import { exclusionsScreen } from "./overview/exclusions.js";
import { overviewScreen } from "./overview/screen.js";
import { groupReportScreen } from "./report/screen.js";
import { resultsScreen } from "./results/screen.js";
import { rostersScreen } from "./rosters/list.js";
import { shiftsScreen } from "./shifts/list.js";
import { periodScreen } from "./shifts/period.js";

const role = "coordinator";

export const STUDY_SCREENS = {
  overview: { role, title: "Overview", show: overviewScreen },
  day: { role, title: "A day", hidden: true, under: "overview", showOne: dayScreen },
  exclusions: { role, title: "Exclusions", hidden: true, under: "overview", show: exclusionsScreen },
  shifts: { role, title: "Shifts", show: shiftsScreen, showOne: periodScreen },
  rosters: { role, title: "Rosters", hidden: true, under: "shifts", show: rostersScreen },
  results: { role, title: "Results", show: resultsScreen },
  "group-report": { role, title: "Report", hidden: true, under: "results", show: groupReportScreen },
};
