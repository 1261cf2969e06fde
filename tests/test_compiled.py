import os
import subprocess
import sys


def test_kernels_run_where_numba_cannot_cache():
    code = (
        "import numpy as np; from bnwsd.vectors import group_sums;"
        "print(group_sums(np.ones((1, 1)), np.zeros(2, int), np.ones(2), np.array([0, 2])).item())"
    )
    environment = os.environ | {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": "",
    }
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).split() == [
        b"2.0"
    ]
