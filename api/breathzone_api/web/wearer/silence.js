// Why there is no reading now.

/** Returns a title and some advice. `sensor` has `device_ids`, `period` and `has_periods`, as the API gives them. */
export function whySilent(sensor, hasEverRead, isWearer) {
  if (sensor.has_periods && !sensor.period)
    return {
      title: "Not measuring now",
      advice: "No shift or measuring period is under way, so no readings are expected.",
      isExpected: true,
    };
  if (!sensor.device_ids.length)
    return {
      title: "No sensor",
      advice: isWearer
        ? "No sensor is assigned to you. Ask your coordinator for one."
        : "No sensor is assigned to them.",
    };
  if (!hasEverRead)
    return { title: "No readings yet", advice: "Switch the sensor on. Its first reading will appear here by itself." };
  return { title: "No recent readings", advice: "Check that the sensor is on and connected." };
}
