"""The samples that labels cut a series into."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import vector
from ._core import Error
from ._distribution import Sample
from ._layout import distinct_labels


def labelled(labels: ArrayLike, size: int, name: str) -> tuple[list[Any], NDArray[np.uintp]]:
    """The distinct labels as Python's own values, and the place of each value's among them."""
    try:
        distinct, places = distinct_labels(labels, size)
    except Error as error:
        raise Error(str(error).replace("`groups`", f"`{name}`")) from None
    # Dates in different units would become integers, or objects that differ.
    return list(distinct) if distinct.dtype.kind in "mM" else distinct.tolist(), places


def samples_by(data: Any, labels: ArrayLike, name: str, threads: int | None) -> dict[Any, Sample]:
    """Those of the groups that have values, in the order of their first rows."""
    values = vector(data)
    distinct, places = labelled(labels, len(values), name)
    rows = np.split(np.argsort(places, kind="stable"), np.cumsum(np.bincount(places))[:-1])
    return {
        distinct[places[own[0]]]: Sample(values[own], threads=threads)
        for own in sorted((each for each in rows if len(each)), key=lambda each: each[0])
        if not np.isnan(values[own]).all()
    }
