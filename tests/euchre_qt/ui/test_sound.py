import subprocess
import sys
import threading

import miniaudio
import numpy as np
import pytest

from euchre_qt.presenter.view_models.cues import Sound
from euchre_qt.ui import sound
from euchre_qt.ui.sound import SAMPLE_RATE, SoundPlayer, load_samples
from tools import make_sounds

# It exits once the device has taken the sound, or has failed to open.
EXIT_DURING_PLAYBACK_SCRIPT = """
import time
from euchre_qt.ui import sound
{setup}
player = sound.SoundPlayer()
player.play_sound(sound.Sound.TICK)
while player._is_running and player._pending_sounds:
    time.sleep(0.01)
"""


@pytest.fixture
def output_chunks(monkeypatch):
    """The chunks sent to miniaudio's null device, which runs silently in real time."""
    chunks = []

    class Recorder(miniaudio.PlaybackDevice):
        def start(self, mixer):
            def record_chunks():
                count = yield b""
                while True:
                    chunks.append(mixer.send(count))
                    count = yield chunks[-1]

            generator = record_chunks()
            next(generator)
            super().start(generator)

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Recorder)
    monkeypatch.setattr(sound, "_list_backend_names", lambda: ["NULL"])
    monkeypatch.setattr(sound, "_IDLE_TIMEOUT_SECONDS", 0.6)
    return chunks


def list_new_sound_threads(before):
    return [thread for thread in set(threading.enumerate()) - before if thread.name == "sound"]


def play_to_completion(player, *cues, after_start=lambda: None):
    before = set(threading.enumerate())
    for cue in cues:
        player.play_sound(cue)
    after_start()
    for thread in list_new_sound_threads(before):
        thread.join(20)
        assert not thread.is_alive()


@pytest.mark.parametrize("cue", Sound)
def test_sounds_are_short_quiet_and_free_of_clicks(cue):
    wave = np.array(load_samples(cue), int)
    assert len(wave) < 3 * SAMPLE_RATE
    assert 2000 < np.abs(wave).max() < 8200
    assert wave[0] == wave[-1] == 0


def test_shipped_sounds_match_generator(tmp_path):
    make_sounds.main(tmp_path)
    for cue in Sound:
        generated = miniaudio.wav_read_s16((tmp_path / f"{cue}.wav").read_bytes())
        assert np.abs(np.array(generated.samples, int) - load_samples(cue)).max() <= 1


def test_player_outputs_each_sound_and_releases_device(output_chunks):
    sounds = SoundPlayer()
    play_to_completion(sounds, Sound.DEAL)
    play_to_completion(sounds, Sound.TICK)
    assert b"".join(output_chunks) == bytes(load_samples(Sound.DEAL)) + bytes(load_samples(Sound.TICK))


def test_player_mixes_overlapping_sounds(output_chunks):
    play_to_completion(SoundPlayer(), Sound.DEAL, Sound.PLAY)
    mixed = np.frombuffer(b"".join(output_chunks), np.int16)
    assert mixed.sum(dtype=int) == sum(load_samples(Sound.DEAL)) + sum(load_samples(Sound.PLAY))
    assert len(mixed) < len(load_samples(Sound.DEAL)) + len(load_samples(Sound.PLAY))


def test_muted_player_opens_no_device_and_stops_playback(output_chunks):
    play_to_completion(SoundPlayer(volume=0), Sound.CALL)
    assert output_chunks == []
    sounds = SoundPlayer()
    play_to_completion(sounds, Sound.SHUFFLE, after_start=lambda: setattr(sounds, "volume", 0))
    assert len(b"".join(output_chunks)) < load_samples(Sound.SHUFFLE).nbytes


def test_volume_scales_output(output_chunks):
    play_to_completion(SoundPlayer(volume=0.25), Sound.PLAY)
    peak = np.abs(np.frombuffer(b"".join(output_chunks), np.int16)).max()
    assert peak == max(map(abs, load_samples(Sound.PLAY))) // 4


def test_player_delays_retry_of_missing_device(monkeypatch):
    attempts = []

    def raise_no_device(**options):
        attempts.append(options)
        raise miniaudio.MiniaudioError("no device")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", raise_no_device)
    sounds = SoundPlayer()
    play_to_completion(sounds, Sound.DEAL)
    play_to_completion(sounds, Sound.DEAL)
    assert len(attempts) == 1


@pytest.mark.parametrize(
    "setup", ["", "sound._list_backend_names = lambda: ['NULL']; sound._IDLE_TIMEOUT_SECONDS = 600"]
)
def test_exit_during_playback_is_clean_and_silent(setup):
    script = EXIT_DURING_PLAYBACK_SCRIPT.format(setup=setup)
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
