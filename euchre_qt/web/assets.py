"""The page's files, loaded once and cached."""

import gzip
import hashlib
import io
import wave
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from euchre_qt.presenter.view_models.cues import Sound

# Not `mimetypes`, which on Windows takes them from the registry, where .js is often wrong.
_CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "webp": "image/webp",
    "png": "image/png",
    "wav": "audio/wav",
}
_SAMPLE_RATE = 16_000  # half the window's, and half the download
_QUANTIZATION_STEP = 32  # eleven bits are enough for a phone's speaker, and compress far better
_SOUND_FILES = {f"sounds/{sound}.wav" for sound in Sound}


@dataclass(frozen=True)
class Asset:
    content_type: str
    uncompressed: bytes
    gzipped: bytes


def _walk_files(directory: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in sorted(directory.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk_files(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _CONTENT_TYPES:
            yield prefix + entry.name, entry.read_bytes()


@cache
def _load_page_files() -> dict[str, bytes]:
    return dict(_walk_files(files("resources") / "page"))


@cache
def get_version() -> str:
    """Return a hash of the page's files. It is in every file's URL, so they can be cached forever."""
    return hashlib.sha256(b"".join(_load_page_files().values())).hexdigest()[:8]


def is_asset(name: str) -> bool:
    return name in _load_page_files() or name in _SOUND_FILES


@cache
def load_asset(name: str) -> Asset:
    data = _downsample_sound(name) if name in _SOUND_FILES else _load_page_files()[name]
    if name == "index.html":
        data = data.replace(b"VERSION", get_version().encode())
    return Asset(_CONTENT_TYPES[name.rpartition(".")[2]], data, gzip.compress(data, 6))


def _downsample_sound(name: str) -> bytes:
    import miniaudio  # type: ignore[import-untyped]

    original = files("resources").joinpath(name).read_bytes()
    samples = miniaudio.decode(original, nchannels=1, sample_rate=_SAMPLE_RATE).samples
    result = io.BytesIO()
    with wave.open(result, "wb") as sound:
        sound.setparams((1, samples.itemsize, _SAMPLE_RATE, 0, "NONE", ""))
        sound.writeframes(
            array("h", (int(sample / _QUANTIZATION_STEP) * _QUANTIZATION_STEP for sample in samples))
        )
    return result.getvalue()
