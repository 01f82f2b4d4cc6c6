"""`make bench`. Run it alone on a quiet machine: only ratios from one run mean anything."""

import argparse
import os
import platform
from pathlib import Path

from tablee_server.transport.sockets import raise_file_limit
from tests.benchmarks import (
    basics,
    classroom,
    cluster,
    first_visit,
    growth,
    instructions,
    one_address,
    pace,
    peers,
    request_costs,
    tournaments,
)
from tests.benchmarks.report import chart, markdown
from tests.benchmarks.versions import against

BENCHMARKS = {
    "peers": peers.run,
    "instructions": instructions.run,
    "pace": pace.pace,
    "company": pace.company,
    "requests": request_costs.requests,
    "queries": request_costs.queries,
    "strangers": one_address.strangers,
    "chores": one_address.chores,
    "classroom": classroom.run,
    "seating": tournaments.seating,
    "duplicate": tournaments.duplicate,
    "stage-start": tournaments.stage_start,
    "largest-tournament": tournaments.largest,
    "scale": growth.scale,
    "history": growth.history,
    "churn": growth.churn,
    "cluster": cluster.cost,
    "cluster-idle": cluster.idle,
    "cluster-pauses": cluster.pauses,
    "basics": basics.run,
    "first-visit": first_visit.run,
}

parser = argparse.ArgumentParser(prog="make bench ARGS=…", description=__doc__)
parser.add_argument("names", nargs="*", help=f"of {', '.join(BENCHMARKS)}; by default, all")
parser.add_argument("--runs", type=int, default=3, help="for each median")
parser.add_argument("--seconds", type=float, default=10, help="measured in each run")
parser.add_argument("--chart", type=Path, help="draw the peers' results to this SVG file")
parser.add_argument("--against", metavar="COMMIT", help="take turns with this commit's server")
arguments = parser.parse_args()
if unknown := set(arguments.names) - BENCHMARKS.keys():
    parser.error(f"no such benchmark: {', '.join(unknown)}")

raise_file_limit()
# An installed server does not compile itself at each start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
print(f"Python {platform.python_version()}; medians (lowest to highest) of {arguments.runs} runs\n")
with against(arguments.against):
    for name in arguments.names or BENCHMARKS:
        tables = BENCHMARKS[name](arguments.runs, arguments.seconds)
        for title, table in tables.items():
            print(markdown(title, table), flush=True)
        if name == "peers" and arguments.chart:
            arguments.chart.write_text(chart(tables), "utf-8")
