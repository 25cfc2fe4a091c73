"""Sound playback. A thread opens the audio device while sounds play, and then releases it."""

import sys
import threading
import time
import wave
from array import array
from collections.abc import Generator
from functools import cache
from importlib import resources
from itertools import zip_longest
from pathlib import Path
from typing import Any

from euchre_qt.presenter.view_models.cues import Sound

SAMPLE_RATE = 32_000

_PERIOD_MS = 25
_IDLE_TIMEOUT_SECONDS = 1.5  # the next sound often follows at once, and opening a device takes time
_RETRY_DELAY_SECONDS = 30
_MAX_LATENCY_SECONDS = 0.5  # a sound this late would belong to the wrong move
_MAX_VOICES = 6


@cache
def load_samples(sound: Sound) -> memoryview:
    """Return the 16-bit mono samples of `sound`, at SAMPLE_RATE."""
    with (
        (resources.files("resources") / "sounds" / f"{sound}.wav").open("rb") as file,
        wave.open(file) as wav,
    ):
        return memoryview(wav.readframes(wav.getnframes())).cast("h")


def _import_miniaudio() -> Any:
    import miniaudio  # type: ignore[import-untyped]  # noqa: PLC0415 (not needed while muted)

    return miniaudio


def _list_backend_names() -> list[str]:
    """By default miniaudio tries ALSA without a sound card, and ALSA then prints errors to the terminal."""
    if sys.platform != "linux":
        return ["WASAPI", "DSOUND", "COREAUDIO"]
    return ["PULSEAUDIO", "ALSA"] if any(Path("/dev/snd").glob("pcm*p")) else ["PULSEAUDIO"]


class SoundPlayer:
    def __init__(self, volume: float = 1) -> None:
        self.volume = volume  # 0 to 1
        self._lock = threading.Lock()
        self._pending_sounds: dict[Sound, float] = {}
        self._is_running = False
        self._playback_end_time = 0.0
        self._retry_time = 0.0

    def load_backend(self) -> None:
        """Import miniaudio. Call it before any animation: on the audio thread, the import delays frames."""
        if self.volume:
            _import_miniaudio()

    def play_sound(self, sound: Sound) -> None:
        """Start `sound` without blocking."""
        now = time.monotonic()
        if not self.volume or now < self._retry_time:
            return
        duration = len(load_samples(sound)) / SAMPLE_RATE
        with self._lock:
            self._pending_sounds[sound] = now
            self._playback_end_time = max(self._playback_end_time, now + duration)
            if not self._is_running:
                self._is_running = True
                # Not a daemon: the device must close before the interpreter exits during its callback.
                threading.Thread(target=self._run_device, name="sound", daemon=False).start()

    def _run_device(self) -> None:
        miniaudio = _import_miniaudio()
        try:
            with miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=SAMPLE_RATE,
                buffersize_msec=_PERIOD_MS,
                backends=[miniaudio.Backend[name] for name in _list_backend_names()],
                app_name="Euchre",
            ) as device:
                mixer = self._mix_samples()
                next(mixer)
                device.start(mixer)
                while self._should_keep_running():
                    time.sleep(0.1)
        except miniaudio.MiniaudioError:
            self._retry_time = time.monotonic() + _RETRY_DELAY_SECONDS
            self._is_running = False

    def _should_keep_running(self) -> bool:
        with self._lock:
            is_recent = time.monotonic() < self._playback_end_time + _IDLE_TIMEOUT_SECONDS
            self._is_running = is_recent and threading.main_thread().is_alive()
            return self._is_running

    def _mix_samples(self) -> Generator[bytes, int, None]:
        """Yield the number of samples that the device requests. It pads a shorter buffer with silence."""
        voices: list[memoryview] = []
        sample_count = yield b""
        while True:
            with self._lock:
                pending = self._pending_sounds
                self._pending_sounds = {}
            voices += [
                load_samples(sound)
                for sound, timestamp in pending.items()
                if time.monotonic() - timestamp < _MAX_LATENCY_SECONDS
            ]
            voices = voices[-_MAX_VOICES:] if self.volume else []
            columns = zip_longest(*(voice[:sample_count] for voice in voices), fillvalue=0)
            mixed = array(
                "h", (max(-32768, min(32767, int(sum(column) * self.volume))) for column in columns)
            )
            voices = [voice[sample_count:] for voice in voices if len(voice) > sample_count]
            sample_count = yield mixed.tobytes()
