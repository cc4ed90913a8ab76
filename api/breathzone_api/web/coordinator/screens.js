// The staff's screens, in the order of their tabs.

import { STUDY_SCREENS } from "../study/screens.js";
import { colocationScreen } from "./devices/colocation.js";
import { deviceScreen } from "./devices/device.js";
import { devicesScreen } from "./devices/list.js";
import { auditScreen } from "./manage/audit.js";
import { dataScreen } from "./manage/data.js";
import { groupScreen, groupsScreen } from "./manage/groups.js";
import { manageScreen } from "./manage/index.js";
import { settingsScreen } from "./manage/settings.js";
import { staffScreen } from "./manage/staff.js";
import { webhookScreen, webhooksScreen } from "./manage/webhooks.js";
import { managesAll } from "./parts/words.js";
import { peopleScreen } from "./people/list.js";
import { personScreen } from "./people/person.js";
import { setupScreen } from "./setup.js";

const role = "coordinator";
const under = (tab, screen) => ({ role, hidden: true, under: tab, ...screen });

const MANAGED = {
  groups: under("manage", {
    title: "Groups",
    about: "Crews, similar jobs and the arms of a study",
    icon: "people",
    show: groupsScreen,
    showOne: groupScreen,
  }),
  data: under("manage", {
    title: "Data",
    about: "Spreadsheets in, exports out",
    icon: "data",
    allowed: ({ may }) => may("field_worker"),
    show: dataScreen,
  }),
  staff: under("manage", {
    title: "Staff and keys",
    about: "Who may come in, as what, and until when",
    icon: "key",
    allowed: ({ may }) => may("manager"),
    show: staffScreen,
  }),
  limits: under("manage", {
    title: "Limits and settings",
    about: "Limits, the alert level and privacy",
    icon: "settings",
    show: settingsScreen,
  }),
  webhooks: under("manage", {
    title: "Webhooks",
    about: "Send alerts to another system",
    icon: "bell",
    allowed: managesAll,
    show: webhooksScreen,
    showOne: webhookScreen,
  }),
  audit: under("manage", { title: "Audit log", about: "Who changed or took what", icon: "report", show: auditScreen }),
};

const { overview, ...study } = STUDY_SCREENS;

export const COORDINATOR_SCREENS = {
  setup: { title: "Set up", show: setupScreen },
  overview,
  people: { role, title: "People", show: peopleScreen, showOne: personScreen },
  devices: { role, title: "Devices", show: devicesScreen, showOne: deviceScreen },
  colocation: under("devices", { title: "Co-location", allowed: ({ may }) => may("manager"), show: colocationScreen }),
  ...study,
  manage: { role, title: "Manage", show: (session) => manageScreen(session, MANAGED) },
  ...MANAGED,
};
