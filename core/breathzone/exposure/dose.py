"""The mass of PM2.5 that is breathed in, which is more than the mass that stays in the lungs."""

from breathzone.accounts.users.schemas import Activity

# Means for ages 21 to 30, from table 6-2 of the US EPA's Exposure Factors Handbook (2011).
BREATHING_M3_PER_MINUTE: dict[Activity, float] = {
    "sleep": 0.0043,
    "sedentary": 0.0042,
    "light": 0.012,
    "moderate": 0.026,
    "high": 0.050,
}


def dose_ug(mean_ugm3: float, minutes: float, activity: Activity) -> float:
    return round(mean_ugm3 * minutes * BREATHING_M3_PER_MINUTE[activity], 3)
