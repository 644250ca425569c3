"""The embedding model: where it is, fetching it, and turning sentences into vectors."""

import hashlib
import os
import re
import threading
import time
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from claims.errors import MemorywebError
from claims.models.embeddings import Embedding, EmbeddingModel
from claims.store.offline import require_network
from claims.store.writing import writing

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 384
Vectors = NDArray[np.int8]

_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_TOKENS = 128
_REST_AFTER_FAILURE = 900  # seconds
_OFF = ("off", "0", "false", "no")
_ON = ("", "on", "1", "true", "yes")
_SURROGATE = re.compile("[\ud800-\udfff]")
_loading = threading.Lock()


class NoModelError(MemorywebError):
    """The embedding model cannot be used now."""


class Encoder:
    def __init__(self, tokenizer: str, weights: str) -> None:
        # onnxruntime starts its telemetry as it is imported, unless this is set by then.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # background work must leave the machine usable
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        with open(weights, "rb") as stream:
            self.name = hashlib.file_digest(stream, "sha256").hexdigest()[:16]
        self._truncation = Truncation(_MOST_TOKENS)

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """One at a time: the quantised model scales by batch, so company would change a vector."""
        return np.stack([self._encode(text) for text in texts])

    def _encode(self, text: str) -> Vectors:
        text = _SURROGATE.sub(" ", text[: 16 * _MOST_TOKENS])
        tokens = self._tokenizer.encode(text, padding=None, truncation=self._truncation)
        ids = np.array([tokens.ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector: Vectors = np.round(mean * (127 / np.abs(mean).max())).astype(np.int8)
        return vector


def is_enabled() -> bool:
    return _setting().lower() not in _OFF and _is_installed()


def why_disabled() -> str:
    if _is_installed():
        return "MEMORYWEB_EMBEDDINGS is off"
    return "Embeddings need onnxruntime, which is not installed on this system"


@cache
def _is_installed() -> bool:
    """onnxruntime is not built for every system, and all else works without it."""
    return find_spec("onnxruntime") is not None


def failed_lately() -> bool:
    """Whether a download failed so recently that another would only keep the owner waiting."""
    try:
        return 0 <= time.time() - _failure_marker().stat().st_mtime < _REST_AFTER_FAILURE
    except OSError:
        return False


def load_encoder(*, fetch: bool = False) -> Encoder:
    """The model on this machine. With `fetch`, it is downloaded if it is not here yet."""
    if not is_enabled():
        raise NoModelError(f"{why_disabled()}.")
    files = _local_files() or (_download() if fetch else None)
    if files is None:
        raise NoModelError("The embedding model is not downloaded yet: run `memoryweb embed`.")
    with _loading:
        try:
            encoder = _load(*files)
        except Exception as error:  # each library has errors of its own
            folder = Path(files[0]).parent
            raise NoModelError(f"The embedding model in {folder} cannot be loaded.") from error
    _drop_other_models_vectors(encoder.name)
    return encoder


def _drop_other_models_vectors(name: str) -> None:
    """Vectors of two models cannot be compared. Those that name none are the pinned model's."""
    if (stored := EmbeddingModel.objects.values_list("name", flat=True).first()) != name:
        with writing():
            if stored:
                Embedding.objects.all().delete()
            EmbeddingModel.objects.update_or_create(pk=1, defaults={"name": name})


@cache
def _load(tokenizer: str, weights: str) -> Encoder:
    return Encoder(tokenizer, weights)


def _setting() -> str:
    return os.environ.get("MEMORYWEB_EMBEDDINGS", "").strip()


def _local_files() -> list[str] | None:
    if _setting().lower() not in _ON:
        paths = [Path(_setting()).expanduser() / name for name in _FILES]
        if missing := [path for path in paths if not path.is_file()]:
            raise NoModelError(
                f"MEMORYWEB_EMBEDDINGS must be on, off or the model's folder: no {missing[0]}."
            )
        return [str(path) for path in paths]
    from huggingface_hub import try_to_load_from_cache

    cached = [try_to_load_from_cache(MODEL, name, revision=REVISION) for name in _FILES]
    found = [path for path in cached if isinstance(path, str)]
    return found if len(found) == len(_FILES) else None


def _download() -> list[str]:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    require_network("Downloading the embedding model")
    try:
        # A download retries for a long time, so first see that the hub answers at all.
        get_hf_file_metadata(
            hf_hub_url(MODEL, _FILES[0], revision=REVISION), token=False, timeout=4
        )
        return [hf_hub_download(MODEL, name, revision=REVISION, token=False) for name in _FILES]
    except Exception as error:  # of the hub, of HTTP or of the disk
        if _failure_marker().parent.is_dir():
            _failure_marker().touch()
        cause = type(error).__name__
        raise NoModelError(f"The embedding model could not be downloaded ({cause}).") from error


def _failure_marker() -> Path:
    return Path(settings.MEMORYWEB_HOME, "model-download-failed")
