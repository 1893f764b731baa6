"""What the report's plotly figures share. Text and grid colours are left to the page, which may be dark."""

from collections.abc import Sequence
from typing import Any

from plotly.graph_objects import Figure, Scatter

from assistant.results.lookahead import Estimate

OURS, _THEIRS = "#149184", "#948c7e"


def difference_chart(ours: dict[str, Estimate], axis: str, theirs: Sequence[float] = ()) -> Figure:
    figure = Figure(dots([*ours], [*ours.values()], theirs))
    figure.update_xaxes(title=axis, zeroline=True, zerolinewidth=2)
    return finish(figure.update_yaxes(autorange="reversed"), 360)


def dots(rows: list[str], ours: list[Estimate], theirs: Sequence[float] = ()) -> list[Scatter]:
    shared: dict[str, Any] = {"y": rows, "mode": "markers", "hovertemplate": "%{x:.1f}"}
    intervals = {
        "array": [100 * (estimate.high - estimate.value) for estimate in ours],
        "arrayminus": [100 * (estimate.value - estimate.low) for estimate in ours],
    }
    return [
        Scatter(
            x=[100 * estimate.value for estimate in ours],
            error_x=intervals,
            name="ours",
            marker={"color": OURS, "size": 9},
            **shared,
        ),
        Scatter(x=theirs, name="the paper's", marker={"color": _THEIRS, "size": 9, "symbol": "diamond"}, **shared),
    ][: 2 if theirs else 1]


def finish(figure: Figure, height: int) -> Figure:
    return figure.update_layout(template="none", height=height)
