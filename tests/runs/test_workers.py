import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from distributed import Client

import bnwsd
from bnwsd import runs
from bnwsd.errors import ModelError

COMMAND = [sys.executable, "-m", "bnwsd", "tag", "--preset", "fast", "-i", "in", "-o", "out"]
DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
LOOPBACK += ["--scheduler-file", "scheduler.json"]


@pytest.fixture
def start():
    """Start a process that ends with the test."""
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        yield start


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def finished():
    return len(list(Path("out/.bnwsd").glob("*.json")))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_run_resumes_to_the_bytes_of_a_serial_one(tag, serial, contents, start):
    run = start(*COMMAND, "--jobs", "2", stderr=subprocess.DEVNULL)
    wait_until(finished)
    workers = psutil.Process(run.pid).children()
    run.kill()
    run.wait()
    assert finished() < 40
    wait_until(lambda: all(map(has_ended, workers)))
    first = Path("out/00.jsonl").stat().st_mtime_ns
    assert tag("-i in -o out --jobs 2") == 0
    assert contents("out") == serial
    assert Path("out/00.jsonl").stat().st_mtime_ns == first


def test_jobs_share_out_a_single_output_in_order(tag, monkeypatch):
    monkeypatch.setattr("bnwsd.runs.pipeline.BATCH_CHARACTERS", 2000)
    assert tag("-i in -o one.tsv.gz") == tag("-i in -o two.tsv.gz --jobs 2") == 0
    assert Path("one.tsv.gz").read_bytes() == Path("two.tsv.gz").read_bytes()


def test_a_workers_error_is_one_line(tag, capfd):
    assert tag("-i in -o out --jobs 2 --model gone") == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "gone" in line


def test_a_local_workers_death_is_one_line(corpus, start):
    run = start(*COMMAND, "--jobs", "2", stderr=subprocess.PIPE)

    def workers():
        children = psutil.Process(run.pid).children()
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]

    wait_until(lambda: len(workers()) == 2)
    workers()[0].kill()
    (line,) = run.stderr.readlines()
    assert (run.wait(), b"a worker process died" in line) == (1, True)


@pytest.fixture
def scheduler(corpus, start):
    """The process of a scheduler on loopback, and its address."""
    process = start(*DASK, "scheduler", "--port", "0", *LOOPBACK, stderr=subprocess.DEVNULL)
    with Client(scheduler_file="scheduler.json", set_as_default=False, timeout=300) as client:
        return process, client.scheduler.address


def test_a_cluster_that_loses_a_worker_gives_the_bytes_of_a_serial_run(
    serial, contents, start, scheduler
):
    _, address = scheduler
    worker = [*DASK, "worker", "--nthreads", "1", "--no-nanny", "--local-directory", "dask"]
    workers = {
        name: start(*worker, "--name", name, *LOOPBACK, stderr=subprocess.DEVNULL) for name in "ab"
    }
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=300)
        run = start(*COMMAND, "--scheduler", address)
        wait_until(finished)
        tasks = client.processing()
        busiest = max(tasks, key=lambda at: len(tasks[at]))
        workers[client.scheduler_info()["workers"][busiest]["name"]].kill()
        assert tasks[busiest]
        assert run.wait() == 0
    assert contents("out") == serial


def test_losing_the_scheduler_is_one_line(start, scheduler):
    process, address = scheduler
    run = start(*COMMAND, "--scheduler", address, stderr=subprocess.PIPE)
    assert b"waiting for a worker" in run.stderr.readline()
    process.kill()
    (line,) = run.stderr.readlines()
    assert (run.wait(), b"lost the Dask scheduler" in line) == (1, True)


def test_an_absent_scheduler_is_one_line(tag, capsys, monkeypatch):
    monkeypatch.setattr("bnwsd.runs.workers._CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert tag(f"-i in -o out --scheduler 127.0.0.1:{unused.getsockname()[1]}") == 1
    assert "no Dask scheduler answers at 127.0.0.1" in capsys.readouterr().err


def test_a_worker_loads_once_and_refuses_a_run_with_another_model(fast, monkeypatch):
    loads = []
    monkeypatch.setattr(bnwsd, "load", lambda **options: loads.append(options) or fast)
    job = runs.Job({"preset": "fast"}, "key")
    assert job.packed([], fast.signature) == job.packed([], fast.signature)
    assert loads == [{"preset": "fast"}]
    with pytest.raises(ModelError, match="install the same release"):
        job.packed([], "another")
