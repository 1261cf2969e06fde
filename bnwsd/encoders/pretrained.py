"""Pretrained encoders: which ones the presets use, and getting their files."""

from dataclasses import dataclass
from pathlib import Path

from bnwsd.errors import ResourceError

FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True, slots=True)
class Pretrained:
    """A model on Hugging Face, at one commit."""

    name: str
    revision: str = "main"

    def download(self) -> Path:
        """Its folder in Hugging Face's cache, which is filled on first need."""
        from huggingface_hub import hf_hub_download

        try:
            paths = [hf_hub_download(self.name, file, revision=self.revision) for file in FILES]
        # The client passes on the errors of whichever HTTP library its release uses.
        except Exception as error:
            raise ResourceError(
                f"cannot fetch the encoder {self.name} from huggingface.co "
                f"({type(error).__name__}); connect and run `bnwsd download`, give its folder "
                "with `--encoder`, or use `--preset fast`, which needs no encoder"
            ) from error
        return Path(paths[0]).parent


PRETRAINED = {
    "balanced": Pretrained(
        "sentence-transformers/all-MiniLM-L12-v2", "a50ef00143b4d5391434df20ae11632588ac25be"
    ),
    "accurate": Pretrained(
        "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"
    ),
}
