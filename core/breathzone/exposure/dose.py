"""The mass of PM2.5 that is breathed in, which is more than the mass that stays in the lungs."""

import numpy as np

from breathzone.accounts.users.schemas import Activity
from breathzone.kit.arrays import Doubles, Floats

# Means for ages 21 to 30, from table 6-2 of the US EPA's Exposure Factors Handbook (2011).
BREATHING_M3_PER_MINUTE: dict[Activity, float] = {
    "sleep": 0.0043,
    "sedentary": 0.0042,
    "light": 0.012,
    "moderate": 0.026,
    "high": 0.050,
}

# One activity throughout, or the rate of each minute.
Breathing = Activity | Doubles


def dose_ug(mean_ugm3: float, minutes: float, activity: Activity) -> float:
    return round(mean_ugm3 * minutes * BREATHING_M3_PER_MINUTE[activity], 3)


def minute_doses_ug(means: Floats, breathing: Breathing) -> Doubles:
    """NaN in a gap. Rates may stop short of `means`, and so does the result."""
    if isinstance(breathing, str):
        return means.astype(np.float64) * BREATHING_M3_PER_MINUTE[breathing]
    return means[: len(breathing)] * breathing
