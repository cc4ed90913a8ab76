// A calibration's equation, and the grounds for believing it.

import { h } from "../../kit/dom.js";
import { count, exact, percent, UNIT } from "../../kit/levels.js";
import { badge, notice } from "../../kit/parts.js";
import { duration } from "../../kit/times.js";
import { sampleTable } from "../parts/files.js";
import { stretchInWords } from "../parts/moments.js";
import { capitalised, spelledOut } from "../parts/words.js";

export const METHODS = {
  none: "No correction",
  epa: "The US EPA’s correction",
  kappa: "Correction for humidity (κ-Köhler)",
  linear: "A straight line",
};
const TARGETS = { r2: "R²", slope: "Slope", intercept: `Intercept, ${UNIT}`, error: `Error (RMSE), ${UNIT}` };
const CONCERNS = {
  no_better_than_raw: "On the later half of the data, the fit is no better than the raw sensor.",
  weak_correlation: "The sensor follows the reference poorly. Check both time zones, and that they were side by side.",
  implausible_coefficients: "The slope or the intercept is not believable for a working sensor.",
};

export const figure = (value) => value?.toLocaleString(undefined, { maximumSignificantDigits: 3 }) ?? "–";

export function equationInWords({ method = "linear", kappa, slope, rh_slope: humidity, intercept }) {
  if (method === "kappa") return `${METHODS.kappa}, κ = ${figure(kappa)}`;
  if (method !== "linear") return METHODS[method];
  const term = (value, of = "") => (value ? ` ${value < 0 ? "−" : "+"} ${figure(Math.abs(value))}${of}` : "");
  return `${figure(slope)} × raw${term(humidity, " × humidity")}${term(intercept)}`;
}

export const targetsBadge = ({ meets_targets: met }) =>
  met ? badge("good", "Meets the EPA’s targets") : badge("caution", "Misses a target");

export function evidenceOf(evidence, zone) {
  if (evidence.kind === "weighing") {
    const { filter_pm25: filter, raw_mean: raw, coverage } = evidence;
    return h(
      "p",
      `A filter weighed ${exact(filter)} ${UNIT} where the sensor read ${exact(raw)}, with ${percent(coverage)} measured.`,
    );
  }
  const {
    pairs,
    interval_s: intervalS,
    start,
    end,
    lowest_raw: lowest,
    highest_raw: highest,
    raw,
    fit,
    targets,
    concerns,
  } = evidence;
  const length = intervalS < 60 ? `${intervalS} s` : duration(intervalS / 60);
  const verdict = (met) => (met ? badge("good", "Met") : badge("caution", "Missed"));
  return [
    h(
      "p.hint",
      `Beside a reference ${stretchInWords(start, end, zone)}: ${count(pairs, "pair")} of ${length} means, at raw levels of ${exact(lowest)} to ${exact(highest)} ${UNIT}. The figures are for the later half, from a fit to the earlier half.`,
    ),
    sampleTable(
      ["Measure", "Raw", "Calibrated", "Verdict", "Target"],
      [
        ...targets.map((row) => [
          TARGETS[row.name] ?? spelledOut(row.name),
          figure(row.raw),
          figure(row.fit),
          verdict(row.met),
          capitalised(row.target),
        ]),
        [`Mean error, ${UNIT}`, figure(raw.mae), figure(fit.mae), "", ""],
        [`Bias, ${UNIT}`, figure(raw.bias), figure(fit.bias), "", ""],
      ],
      "Evidence",
    ),
    concerns.map((concern) => notice("warning", CONCERNS[concern] ?? spelledOut(concern))),
  ];
}
