// What concerns the whole tenant: exports, models and who has access.

import { h } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { card, header } from "../kit/parts.js";
import { exportForm } from "../wearer/exports.js";
import { signOutButton } from "../wearer/settings.js";
import { keyList, showPairing } from "./pairing.js";
import { retraining } from "./retraining.js";

export function dataScreen(session) {
  const { api } = session;
  const keys = keyList(api, { kind: "tenant" });
  const invite = button("Pair another coordinator", () => showPairing(api, {}).then(keys.reload));
  return [
    header("Data and access"),
    h(
      "div.columns",
      h(
        "div.stack",
        card("Export everyone’s data", exportForm(api, "/export")),
        card("Personal models", retraining(session, {})),
      ),
      card("Coordinators’ keys", keys, h("div.actions", invite, signOutButton(session))),
    ),
  ];
}
