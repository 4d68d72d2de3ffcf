"""A report as one HTML page that needs no other file: its plots, then its tables."""

import base64
import io
import itertools
import re
from html import escape
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from benchmarks.report import Plot, Report, Table

# Okabe and Ito's colours, which colour-blind readers can tell apart. The first is zoomin's.
COLOURS = ("#D55E00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#E69F00", "#555555")
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 72rem; margin: auto; padding: 1rem }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)); gap: 1.5rem }
img { width: 100% } section { overflow-x: auto } h2 { margin: 2rem 0 .5rem; font-size: 1.2rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { text-align: left; padding: .25rem 1.5rem .25rem 0; border-bottom: 1px solid #ddd }
.met { color: #00704f; font-weight: bold } .MISSED { color: #b3261e; font-weight: bold }
"""


def as_html(report: Report) -> str:
    names = dict.fromkeys(name for plot in report.plots for name in plot.series)
    colours = dict(zip(names, itertools.cycle(COLOURS)))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(report.title)}</title><style>{STYLE}</style>"
        f"<h1>{escape(report.title)}</h1><p>{_text(report.note)}</p>"
        f'<div class="plots">{"".join(_plot(plot, colours) for plot in report.plots)}</div>'
        f"{''.join(map(_table, report.tables))}</html>\n"
    )


def _text(words: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(words))


def _table(table: Table) -> str:
    def cell(words: str) -> str:
        return (
            f'<td class="{words}">{words}</td>' if words in ("met", "MISSED") else f"<td>{_text(words)}</td>"
        )

    head = "".join(f"<th>{_text(column)}</th>" for column in table.columns)
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in table.rows)
    return (
        f"<section><h2>{_text(table.title)}</h2>"
        f"<table><tr>{head}</tr>{body}</table><p>{_text(table.note)}</p></section>"
    )


def _plot(plot: Plot, colours: dict[str, str]) -> str:
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    figure.suptitle(plot.title, fontweight="bold", fontsize=11)
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label, xscale="log")
    if plot.kind == "lines":
        axes.set_yscale("log")
        for name, points in plot.series.items():
            axes.plot(*zip(*points, strict=True), marker="o", label=name, color=colours[name])
        axes.legend(frameon=False)
    else:
        for place, (name, values) in enumerate(plot.series.items()):
            line = {"color": colours[name], "linewidth": 2}
            style: dict[str, Any] = dict.fromkeys(
                ("boxprops", "whiskerprops", "capprops", "medianprops"), line
            )
            axes.boxplot(
                values, positions=[-place], widths=0.5, orientation="horizontal", whis=(10, 90), **style
            )
        axes.set_yticks(range(0, -len(plot.series), -1), list(plot.series))
    for axis in (axes.xaxis, axes.yaxis) if plot.kind == "lines" else (axes.xaxis,):
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())
        axis.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg")
    data = base64.b64encode(picture.getvalue()).decode()
    return f'<img alt="{escape(plot.title)}" src="data:image/svg+xml;base64,{data}">'
