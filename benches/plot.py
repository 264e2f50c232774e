"""Draws docs/architectures.svg from the tables in docs/figures.md. Needs matplotlib."""

import re
from pathlib import Path

from matplotlib import pyplot

DOCS = Path(__file__).parent.parent / "docs"
ROW = re.compile(r"^\| (Shopee|SNIPS)[^|]*\| ([^|]+?) \| ([\d.]+) \|.* ([\d,]+) \|$", re.MULTILINE)
ACCURACY = {"Shopee": "exact match, %", "SNIPS": "slot F1, %"}


def main() -> None:
    rows = ROW.findall((DOCS / "figures.md").read_text(encoding="utf-8"))
    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "alamat"}
    figure, panels = pyplot.subplots(1, len(ACCURACY), figsize=(9, 3.4), layout="constrained")
    for panel, (task, unit) in zip(panels, ACCURACY.items(), strict=True):
        for _, name, accuracy, latency in (row for row in rows if row[0] == task):
            point = float(latency.replace(",", "")), float(accuracy)
            panel.plot(*point, "o", color="C0")
            panel.annotate(name.replace("`", ""), point, xytext=(6, 4), textcoords="offset points", size=9)
        panel.set(title=task, xscale="log", xlim=(10, 100_000), xlabel="one call, µs", ylabel=unit)
        panel.margins(y=0.15)
    figure.savefig(DOCS / "architectures.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
