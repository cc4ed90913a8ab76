// The files that were imported into a device, each of which can be undone.

import { h, toast } from "../../kit/dom.js";
import { count } from "../../kit/levels.js";
import { badge, card, empty, notice } from "../../kit/parts.js";
import { followJob } from "../parts/jobs.js";
import { pagedList, rowAction } from "../parts/lists.js";
import { momentInWords, stretchInWords } from "../parts/moments.js";
import { confirmPlan } from "../parts/previews.js";
import { capitalised } from "../parts/words.js";
import { nameIn } from "./importing.js";
import { linesOf } from "./moves.js";
import { zoneOf } from "./wearings.js";

export function importsCard(session, device, stretches, onChange) {
  const { api } = session;
  const zone = zoneOf(stretches);
  const nameOf = (past) => past.file_name ?? "A file";
  const sharesOf = ({ wearers, unassigned }) => [
    ...wearers.map(({ user_id: id, readings }) => [nameIn(stretches, id), readings]),
    ...(unassigned ? [["Nobody", unassigned]] : []),
  ];

  async function undo(past) {
    const losses = past.wearers.map(({ user_id: id, readings }) => [
      h("strong", nameIn(stretches, id)),
      ` loses ${count(readings, "reading")}.`,
    ]);
    const job = await confirmPlan(`Undo the import of ${nameOf(past)}?`, {
      content: [
        h(
          "p",
          `The ${count(past.readings, "reading")} that it added are removed, and no others. The file can be imported again.`,
        ),
        losses.length > 0 && notice("warning", linesOf(losses)),
      ],
      action: "Undo the import",
      carryOut: () => api.delete(`/imports/${past.id}`),
    });
    if (!job) return;
    await list.reload();
    const { status, error } = await followJob(session, job);
    if (status === "failed") toast(`It could not be undone. ${error}`);
    if (status === "succeeded") toast("The import is undone.");
    await Promise.all([list.reload(), onChange()]);
  }

  const list = pagedList(session, {
    load: (query) => api.get(`/devices/${device.id}/imports`, query),
    columns: ["File", "Taken", "Readings", "Actions"],
    rowOf: (past) => [
      [nameOf(past), h("small", `Imported ${momentInWords(past.created_at)}`)],
      capitalised(stretchInWords(past.first_time, past.last_time, zone)),
      sharesOf(past).map(([name, readings]) => h("p", `${name}: ${readings.toLocaleString()}`)),
      past.is_being_undone
        ? h("div.badges", badge("unknown", "Being undone"))
        : h("div.actions", past.can_undo && rowAction("Undo", nameOf(past), () => undo(past))),
    ],
    live: true,
    whenEmpty: () =>
      empty("No imports", "Files that are imported into this device are listed here, and can be undone."),
  });
  return card("Imports", list);
}
