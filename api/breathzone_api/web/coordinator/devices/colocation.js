// Fit sensors to a reference instrument that they stood beside, judge the fits, and then apply them.

import { h, refill, toast } from "../../kit/dom.js";
import { button, field, form, input, select, zoneSelect } from "../../kit/forms.js";
import { count, UNIT } from "../../kit/levels.js";
import { badge, card, header, notice } from "../../kit/parts.js";
import { BROWSER_ZONE } from "../../kit/times.js";
import { fileQuestions, sampleTable } from "../parts/files.js";
import { rowAction } from "../parts/lists.js";
import { typedMoment } from "../parts/moments.js";
import { actionsCard, backLink, deviceLink } from "../parts/pages.js";
import { devicePicker, oneOf } from "../parts/pickers.js";
import { askWithPreview } from "../parts/previews.js";
import { listed } from "../parts/words.js";
import { datingFields, recalculationNotice } from "./calibrations.js";
import { equationInWords, evidenceOf, figure, targetsBadge } from "./evidence.js";

const PATH = "/calibrations/colocation";
// Fitting a pool to months of readings takes longer than other requests may.
const FIT_TIMEOUT_MS = 5 * 60_000;
const SOURCES = [
  ["file", "In a file", "A time column, and a column for each sensor, headed by its name or serial number."],
  ["stored", "Uploaded or imported already"],
];
const TIME_IS = [
  ["", "As its header says, or else the start"],
  ["start", "The start of its period"],
  ["end", "The end of its period"],
];

export function colocationScreen(session) {
  const { api, place } = session;
  const results = h("div.stack", { tabindex: -1 });
  const questions = fileQuestions();
  const pool = poolField(api, place.query.device_id, () => refill(results));
  const file = (label, name, hint) =>
    field(label, input(name, { type: "file", required: true, oninput: questions.clear }), hint);
  const sources = {
    file: h(
      "fieldset.pair.roomy",
      file("Sensors’ file", "sensors_file"),
      field("Its time zone", zoneSelect("timezone", BROWSER_ZONE)),
    ),
    stored: h("fieldset", pool),
  };
  const source = oneOf("source", "The sensors’ readings are", SOURCES, place.query.device_id ? "stored" : "file");
  function showSource() {
    const chosen = source.querySelector(":checked").value;
    for (const [name, fields] of Object.entries(sources)) fields.hidden = fields.disabled = name !== chosen;
  }
  source.addEventListener("change", showSource);
  showSource();

  async function submit({ source: kind, sensors_file: sensors, reference_file: reference, ...options }) {
    if (kind === "stored" && !pool.chosen.size) throw new Error("Choose at least one device.");
    const request = {
      ...Object.fromEntries(Object.entries(options).filter(([, value]) => value)),
      ...(kind === "file" ? { sensors_file: await base64Of(sensors) } : { device_ids: [...pool.chosen.keys()] }),
      reference_file: await base64Of(reference),
    };
    const send = async (more) => {
      const signal = AbortSignal.timeout(FIT_TIMEOUT_MS);
      return (await api.request("POST", PATH, { body: { ...request, ...more }, signal })).json();
    };
    const zone = options.reference_timezone;
    refill(results, resultsOf(await send().catch(questions.askAbout).catch(nameTheFile), zone, send));
    results.focus();
  }

  const fields = [
    source,
    Object.values(sources),
    h(
      "div.pair.roomy",
      file("Reference’s file", "reference_file"),
      field("The reference’s time zone", zoneSelect("reference_timezone", BROWSER_ZONE)),
    ),
    field(
      "Each of the reference’s times is",
      select("time_is", TIME_IS),
      "Official monitors often stamp an hour with its end.",
    ),
    questions,
  ];
  const request = form({ fields, action: "Fit", submit });
  request.addEventListener("input", () => refill(results));
  return [
    backLink("devices", "Devices"),
    header("Co-location"),
    card("Sensors beside a reference", h("p.hint", "Nothing changes until you apply the fits."), request),
    results,
  ];
}

/** A refusal begins with the request's name for the file that it is about. */
function nameTheFile({ message }) {
  throw new Error(
    message.replace(/^sensors_file:/, "The sensors’ file:").replace(/^reference_file:/, "The reference’s file:"),
  );
}

function poolField(api, firstId, onChange) {
  const chosen = new Map();
  const shown = h("div.actions");
  const picker = devicePicker(api, "Devices", { name: null, required: false, onPick: add });
  function draw() {
    const remove = (id) => chosen.delete(id) && draw();
    refill(
      shown,
      [...chosen].map(([id, name]) =>
        h(
          "span.chosen",
          name,
          rowAction("Remove", name, () => remove(id)),
        ),
      ),
    );
    onChange();
  }
  function add({ id, name }) {
    chosen.set(id, name);
    picker.querySelector("[role=combobox]").value = "";
    draw();
  }
  if (firstId) api.get(`/devices/${firstId}`).then(add, console.warn);
  return Object.assign(h("div.stack", picker, shown), { chosen });
}

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });

function resultsOf({ items, unmatched, spread }, zone, send) {
  const usable = items.filter(({ fit }) => fit && !fit.concerns.length);
  const fits = h(
    "ul.list",
    items.map((item) => fitOf(item, zone)),
  );
  async function apply() {
    const applied = await askWithPreview(`Apply ${count(usable.length, "fit")}`, {
      fields: datingFields({}, zone),
      planOf(values) {
        const dates = { start: typedMoment(values.start, zone), end: typedMoment(values.end, zone) };
        const content = recalculationNotice(listed(usable.map(({ name }) => name)), dates, zone);
        return { content, action: "Apply", carryOut: () => send({ ...dates, apply: true }) };
      },
    });
    if (!applied) return;
    refill(
      fits,
      applied.items.map((item) => fitOf(item, zone)),
    );
    action.hidden = true;
    toast("The fits apply now. Past figures follow shortly.");
  }
  const action = usable.length > 0 && button(`Apply ${count(usable.length, "fit")}`, apply, { look: "primary" });
  return [
    actionsCard(
      "Fits",
      action,
      unmatched.length > 0 &&
        notice("warning", `No device is registered as ${listed(unmatched.map((name) => `“${name}”`))}.`),
      fits,
    ),
    spread && card("Agreement between the sensors", spreadOf(spread)),
  ];
}

function fitOf({ device_id: id, name, fit, problem }, zone) {
  const title = h("strong", deviceLink(id, name, { tab: "calibration" }));
  if (!fit) return h("li.stack", title, notice("warning", problem));
  const verdict = fit.concerns.length ? badge("bad", "Not usable") : targetsBadge(fit.evidence);
  return h(
    "li.stack",
    h("div.badges", title, verdict, fit.applied && badge("good", "Applied")),
    h(
      "details",
      { open: fit.concerns.length > 0 },
      h("summary", equationInWords(fit.calibration)),
      h("div.stack", evidenceOf(fit.evidence, zone)),
    ),
  );
}

function spreadOf({ pairs, raw, fit }) {
  const row = (label, { sd, cv, met }) => [
    label,
    figure(sd),
    figure(cv),
    met ? badge("good", "Met") : badge("caution", "Missed"),
  ];
  return [
    h("p.hint", `Over ${count(pairs, "period")} that they share.`),
    sampleTable(
      ["Readings", `Standard deviation, ${UNIT}`, "As % of the mean", "The EPA’s target"],
      [row("Raw", raw), row("Calibrated", fit)],
      "Agreement",
    ),
  ];
}
