"""What it means for a result to agree with that of release 1.0.0.

Plain figures keep their values. Objects and lists may grow, and what was absent may be computed.
Figures that rest on simulation, and words, keep only their names and types.
"""

import math
import re

# SIMD widths differ in the last digits, which a search and then a derivative magnify.
TOLERANCE = 1e-7
DERIVED_TOLERANCE = 1e-6
NEGLIGIBLE = 1e-9

SIMULATED = ("corrected", "lower", "upper", "p_value", "interval_method")
DERIVED = (*SIMULATED, "standard_error", "covariance", "theory", "cramer_rao")
WORDS = ("recommended", "reason", "warnings", "notes", "error", "description")
MAY_IMPROVE = (*SIMULATED, *WORDS, "corrected_below", "coverage", "rejected")

# The rows of a list are matched by these where they have them, and otherwise by position.
IDENTITY = ("group", "family", "name", "parameter", "method", "n", "quantity", "probability")


def is_one_of(name, names):
    """Also for a column such as xi_lower."""
    return any(name == each or name.endswith(f"_{each}") for each in names)


def type_of(value):
    if value in ("inf", "-inf") or type(value) in (int, float):
        return "number"
    return type(value).__name__


def paired(released, now):
    """Each element of a released list, with its place and today's element."""
    for place, row in enumerate(released):
        identity = {key: row[key] for key in IDENTITY if isinstance(row, dict) and key in row}
        if identity:
            same = (each for each in now if identity.items() <= each.items())
            yield "/".join(map(str, identity.values())), row, next(same, None)
        else:
            yield place, row, now[place] if place < len(now) else None


def differences(released, now, may_improve=MAY_IMPROVE, path=("",)):
    """A line for each way in which `now` breaks the release's promise."""
    name = next(step for step in reversed(path) if isinstance(step, str))
    where = ".".join(map(str, path))
    if released is None or released != released:
        return
    if is_one_of(name, may_improve):
        emptied = now is None and is_one_of(name, WORDS)
        if type_of(released) != type_of(now) and not emptied:
            yield f"{where}: {released!r} became {now!r}"
    elif isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            if key in now:
                yield from differences(value, now[key], may_improve, (*path, key))
            else:
                yield f"{where}: {key} is gone"
    elif isinstance(released, list) and isinstance(now, list):
        for place, old, new in paired(released, now):
            yield from differences(old, new, may_improve, (*path, place))
    elif isinstance(released, float) and type(now) in (int, float):
        derived = any(is_one_of(str(step), DERIVED) for step in path)
        tolerance = DERIVED_TOLERANCE if derived else TOLERANCE
        if not math.isclose(released, now, rel_tol=tolerance, abs_tol=NEGLIGIBLE):
            yield f"{where}: {released!r} became {now!r}"
    elif released != now or type(released) is not type(now):
        yield f"{where}: {released!r} became {now!r}"


def plain_figures(result):
    if isinstance(result, float):
        yield result
    elif isinstance(result, list):
        for each in result:
            yield from plain_figures(each)
    elif isinstance(result, dict):
        for name, each in result.items():
            if not is_one_of(name, MAY_IMPROVE):
                yield from plain_figures(each)


def shows(text, figure, digits):
    """Whether the text holds the figure, rounded to that many digits or more."""
    numbers = re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", text.replace("\N{MINUS SIGN}", "-"))
    roundings = {float(f"{figure:.{kept}g}") for kept in range(digits, 18)}
    return not roundings.isdisjoint(map(float, numbers))
