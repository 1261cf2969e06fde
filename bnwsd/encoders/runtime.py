"""Running a prepared encoder on ONNX Runtime."""

from pathlib import Path
from typing import Any

from bnwsd.arrays import Array
from bnwsd.encoders.pieces import Group, Speller
from bnwsd.encoders.preparation import MODEL, TOKENIZER, prepare
from bnwsd.errors import ResourceError

GROUP_PIECES = 256
"""How many pieces to run at once: enough to pay for reading the weights, and still in cache."""

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


class Encoder:
    """Turns words in context into query vectors. Safe to share between threads.

    It runs in int8 on the CPU or, if `gpu` allows and ONNX Runtime finds one, in floats on a GPU.
    A pass takes one thread: its matrices are small, so several passes at once use cores better.
    """

    def __init__(self, path: Path, folder: Path | None, gpu: bool) -> None:
        import onnxruntime

        on_gpu = gpu and _CUDA in onnxruntime.get_available_providers()
        if on_gpu:
            self._open(prepare(path, folder, int8=False), [_CUDA, _CPU])
        # A GPU build of ONNX Runtime offers its provider even on a machine with no GPU.
        if not on_gpu or _CUDA not in self._session.get_providers():
            self._open(prepare(path, folder, int8=True), [_CPU])

    def queries(self, group: Group) -> Array:
        """[word, dimension] the vector of each of the group's words."""
        return run(self._session, group)

    def _open(self, prepared: Path, providers: list[str]) -> None:
        self.folder = prepared
        try:
            self.speller = Speller(prepared / TOKENIZER)
            self._session = open_session(prepared / MODEL, 1, providers)
        # Neither library has a base class for its errors.
        except Exception as error:
            raise ResourceError(
                f"cannot load the encoder in {prepared} ({type(error).__name__}); "
                "remove that folder and run `bnwsd download`, or use `--preset fast`"
            ) from error


def open_session(
    model: Path | bytes, threads: int | None, providers: list[str] | None = None
) -> Any:
    """An ONNX Runtime session for a model that `Graph` made."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(threads or 0)
    # Inputs vary in shape, so a plan of memory for each shape would only accumulate.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, providers or [_CPU])


def run(session: Any, group: Group) -> Array:
    """The session's one output for a group."""
    inputs = {"pieces": group.pieces, "pooled": group.pooled, "shares": group.shares}
    output: Array = session.run(None, inputs)[0]
    return output
