"""Medians, tables and the chart."""

from statistics import median
from xml.sax.saxutils import escape


def medians(runs):
    """For each figure: its median, lowest and highest."""
    columns = {name: [run[name] for run in runs] for name in runs[0]}
    return {name: (median(values), min(values), max(values)) for name, values in columns.items()}


def number(value):
    if isinstance(value, tuple | list):
        return "{} ({} to {})".format(*map(number, value))
    return f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.3g}"


def markdown(title, table):
    columns = list(dict.fromkeys(name for row in table.values() for name in row))
    lines = [[title, *columns], ["---"] * (len(columns) + 1)]
    for name, row in table.items():
        lines.append([name, *(number(row[c]) if c in row else "" for c in columns)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def chart(tables):
    """Bars for the three costs on which Tablée is compared, as SVG."""
    panels = [
        ("Server CPU for each move, flat out (µs)", "flat out", "server_us_per_move"),
        ("Server CPU for each move, at 2,000 a second (µs)", "steady", "server_us_per_move"),
        ("Memory for each idle, seated connection (KiB)", "idle", "kib_per_connection"),
        ("Bytes sent for each move", "flat out", "bytes_per_move"),
    ]
    parts, y = [], 8
    for title, table, figure in panels:
        values = {name: row[figure][0] for name, row in tables[table].items()}
        parts.append(f'<text x="16" y="{(y := y + 26)}" font-weight="bold">{title}</text>')
        for name, value in values.items():
            y, width = y + 22, 380 * value / max(values.values())
            colour = "#1f7a5a" if name.startswith("Tablée") else "#9aa3ad"
            parts += [
                f'<text x="196" y="{y}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="204" y="{y - 13}" width="{width:.0f}" height="16" fill="{colour}"/>',
                f'<text x="{210 + width:.0f}" y="{y}">{number(value)}</text>',
            ]
        y += 8
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {y + 12}" width="640"'
        ' font-family="sans-serif" font-size="13" fill="#222">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
