// Import a sensor's file, after a preview in the wearer's own time of what was read and whose it becomes.

import { h, toast } from "../../kit/dom.js";
import { button, field, input } from "../../kit/forms.js";
import { count, exact, UNIT } from "../../kit/levels.js";
import { figures, notice } from "../../kit/parts.js";
import { dayAndClock, iso, MINUTE } from "../../kit/times.js";
import { fileQuestions, sampleTable } from "../parts/files.js";
import { stretchInWords, zoneInWords } from "../parts/moments.js";
import { askWithPreview, reassurance } from "../parts/previews.js";
import { askToHandOver } from "./handovers.js";
import { linesOf } from "./moves.js";
import { endOf, startOf, stretchesOf, zoneOf } from "./wearings.js";

const ROWS_SHOWN = 3;
const COLUMN_CHOICES = { time_column: "time", pm25_column: "pm25", rh_column: "rh" };

export async function askToImport(session, device) {
  const { api } = session;
  const questions = fileQuestions();
  const chooser = input("file", { type: "file", required: true, oninput: questions.clear });

  async function planOf({ file, ...options }) {
    const stretches = await stretchesOf(api, device.id);
    const send = (query) =>
      api.post(`/devices/${device.id}/imports`, file, { ...options, file_name: file.name.slice(-200), ...query });
    const offerZone = (zone) => {
      options.timezone = zone;
      questions.controlOf("timezone")?.parentElement.remove();
      questions.add("timezone", { zone });
      return send({ dry_run: true });
    };

    // A file that does not say its zone is taken to be in its wearer's, who is known only once it has been read.
    async function dryRun() {
      try {
        return await send({ dry_run: true });
      } catch (problem) {
        if (problem.parameter !== "timezone" || options.timezone) throw problem;
        const first = await offerZone(zoneOf(stretches));
        const zone = wearerZone(first, stretches);
        return zone === options.timezone ? first : offerZone(zone);
      }
    }

    const receipt = await dryRun().catch(questions.askAbout);
    offerColumns(questions, receipt);
    const zone = wearerZone(receipt, stretches);
    async function assign(stretch) {
      if (!(await askToHandOver(session, device, { ...stretch, zone: options.timezone ?? zone }))) return;
      for (const type of ["input", "change"])
        questions.querySelector("select").dispatchEvent(new Event(type, { bubbles: true }));
    }
    return {
      content: [whoseInWords(receipt, stretches, zone, options.timezone, assign), contentOf(receipt, zone)],
      action: receipt.added ? `Import ${count(receipt.added, "reading")}` : null,
      carryOut: send,
    };
  }

  const receipt = await askWithPreview(`Import into ${device.name}`, {
    wide: true,
    eager: true,
    fields: [field("File", chooser, "CSV, TSV or a workbook, plain or zipped."), questions],
    planOf,
  });
  if (receipt) {
    const unassigned = receipt.unassigned ? `, ${receipt.unassigned.toLocaleString()} of them nobody’s` : "";
    toast(`${count(receipt.added, "reading")} imported${unassigned}. The device’s page can undo it.`);
  }
  return receipt;
}

/** The zone of whoever gets most of the readings. */
function wearerZone({ wearers }, stretches) {
  const [main] = wearers.toSorted((one, other) => other.readings - one.readings);
  return stretches.find((stretch) => main && stretch.user_id === main.user_id)?.user_timezone ?? zoneOf(stretches);
}

function offerColumns(questions, { columns, file_columns: choices, time_is: timeIs }) {
  for (const [name, quantity] of Object.entries(COLUMN_CHOICES)) {
    if (!questions.controlOf(name)) questions.add(name, { choices, standing: columns[quantity] ?? "None" });
  }
  if (!questions.controlOf("time_is")) questions.add("time_is", { standing: timeIs });
}

export const nameIn = (stretches, userId) =>
  stretches.find((stretch) => stretch.user_id === userId)?.user_name ?? "Someone";

function whoseInWords(receipt, stretches, zone, fileZone, assign) {
  const gain = ({ user_id: id, readings }) => [
    h("strong", nameIn(stretches, id)),
    ` gets ${count(readings, "reading")}.`,
  ];
  const [first, last] = [Date.parse(receipt.first_time), Date.parse(receipt.last_time)];
  const [from, until] = [
    Math.floor(first / MINUTE) * MINUTE,
    Math.ceil((last + 1000 * (receipt.interval_s ?? 1)) / MINUTE) * MINUTE,
  ];
  const firstUnworn = Date.parse(receipt.unassigned_start);
  const unworn = stretches.find((stretch) => startOf(stretch) <= firstUnworn && firstUnworn < endOf(stretch));
  const gap = unworn && { start: iso(Math.max(startOf(unworn), from)), end: iso(Math.min(endOf(unworn), until)) };
  return [
    h(
      "p",
      h("strong", `Taken ${stretchInWords(first, last, zone)}.`),
      ` Mean ${exact(receipt.mean_pm25)} ${UNIT}, highest ${exact(receipt.max_pm25)}.`,
    ),
    fileZone &&
      fileZone !== zone &&
      receipt.wearers.length > 0 &&
      notice(
        "warning",
        `The file is read in ${zoneInWords(fileZone)}, and its wearer lives in ${zoneInWords(zone)}. Check the times below.`,
      ),
    receipt.added
      ? receipt.wearers.length > 0 && reassurance(linesOf(receipt.wearers.map(gain)))
      : notice("unknown", "There is nothing new in this file."),
    receipt.unassigned > 0 &&
      h(
        "div.entry",
        notice(
          "warning",
          `Nobody had the device for ${count(receipt.unassigned, "reading")}, so those would be in nobody’s record.`,
        ),
        gap && button("Assign", () => assign(gap)),
      ),
  ];
}

function contentOf(
  { accepted, added, conflicts, skipped, dropped, rejected_count: bad, rejected, notes, first_rows: rows },
  zone,
) {
  const counts = {
    New: added,
    "Stored already": Math.max(accepted - added - dropped, 0),
    Rejected: bad,
    "Without PM2.5": skipped,
  };
  return [
    sampleTable(
      ["Line", `Time (${zoneInWords(zone)})`, `PM2.5, ${UNIT}`, "Humidity, %"],
      rows
        .slice(0, ROWS_SHOWN)
        .map(({ line, time, pm25, rh }) => [line, dayAndClock(time, zone), exact(pm25), exact(rh)]),
    ),
    figures(...Object.entries(counts).map(([label, number]) => [label, number.toLocaleString()])),
    conflicts > 0 &&
      notice("warning", `${count(conflicts, "row")} had a time that is stored with another value, which stands.`),
    dropped > 0 &&
      notice("warning", `${count(dropped, "reading")} will not be kept: that time was erased, or is past keeping.`),
    notes.map((note) => notice("unknown", note)),
    bad > 0 && h("p.hint", linesOf(rejected.map(({ line, detail }) => `Line ${line}: ${detail}`))),
  ];
}
