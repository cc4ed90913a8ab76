"""The rate of each route that a wearer's app calls, for 500 wearers with two days of data."""

from benchmarks import population, wrk

WEARERS = 500
CONNECTIONS = 32
# Each route's target, as a share of the exposure route's rate in the same run.
ROUTES = {"exposure": None, "summary": 0.5, "alerts": 0.25, "days": 0.2, "series": 0.1, "forecast/accuracy": 0.1}


def measure(stack, seconds, runs):
    members = population.enrol(stack, WEARERS, history_hours=48, phones=WEARERS)
    phone, path = stack.admin.using(members[0].phone_key), f"/users/{members[0].user_id}"
    assert (len(phone.get(f"{path}/days")["items"]), len(phone.get(f"{path}/series")["items"]) > 1400) == (7, True)
    assert phone.get(f"{path}/forecast/accuracy")["horizons"]

    def rate(route, duration_s):
        lines = [f"/users/{member.user_id}/{route} {member.phone_key}" for member in members]
        return wrk.run(stack.url, "reads.lua", lines, seconds=duration_s, connections=CONNECTIONS).per_s

    # What is cached is computed once for each wearer first, and that is timed apart.
    first = {f"first {route}": rate(route, 2 * seconds) for route in ROUTES if route == "forecast/accuracy"}
    for member in members:
        stack.admin.using(member.phone_key).get(f"/users/{member.user_id}/forecast/accuracy")
    return [first | {route: rate(route, seconds) for route in ROUTES} for _ in range(runs)]
