"""How a deal's par compares with that of other deals."""

# How many deals of results/par.json have each par. A test keeps the two in step.
PAR_COUNTS = {
    1: 3,
    2: 59,
    3: 709,
    4: 5536,
    5: 26626,
    6: 76100,
    7: 123709,
    8: 107677,
    9: 47970,
    10: 10480,
    11: 1069,
    12: 60,
    13: 2,
}
SAMPLE = sum(PAR_COUNTS.values())
USUAL_TAIL = 0.1


def deals_below(par: int) -> int:
    return sum(deals for value, deals in PAR_COUNTS.items() if value < par)


def share_below(par: int) -> float:
    return deals_below(par) / SAMPLE


def usual_range() -> tuple[int, int]:
    """The pars that are left when at most a tenth of deals is set aside at each end."""
    low = max(par for par in PAR_COUNTS if share_below(par) <= USUAL_TAIL)
    high = min(par for par in PAR_COUNTS if share_below(par + 1) >= 1 - USUAL_TAIL)
    return low, high
