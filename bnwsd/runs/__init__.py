"""Tagging files into files: in this process, on several cores or on a Dask cluster.

One process reads the inputs, cuts them into batches of whole texts and writes the results in
order. Workers only turn a batch into bytes. So they need no shared disk, losing one loses
nothing, and the output is the same however many there are.
"""

from bnwsd.runs.job import Job
from bnwsd.runs.outputs import Output, open_output, plan
from bnwsd.runs.pipeline import Summary, run
from bnwsd.runs.workers import start_workers

__all__ = ["Job", "Output", "Summary", "open_output", "plan", "run", "start_workers"]
