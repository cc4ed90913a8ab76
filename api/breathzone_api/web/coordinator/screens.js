// The coordinator's screens, in the order of their tabs.

import { dataScreen } from "./data.js";
import { devicesScreen } from "./devices.js";
import { peopleScreen } from "./people.js";
import { personScreen } from "./person.js";

export const COORDINATOR_SCREENS = {
  people: { role: "coordinator", title: "People", show: peopleScreen, showOne: personScreen },
  devices: { role: "coordinator", title: "Devices", show: devicesScreen },
  data: { role: "coordinator", title: "Data", show: dataScreen },
};
