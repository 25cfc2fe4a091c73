"""Synthesise resources/sounds: filtered noise for the cards, and mallet tones for events.

Run: python -m tools.make_sounds
"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from euchre_qt.presenter.view_models.cues import Sound
from euchre_qt.ui.sound import SAMPLE_RATE

Signal = NDArray[np.float64]

OUTPUT_DIRECTORY = Path(__file__).parent.parent / "resources" / "sounds"

# Each partial's frequency as a multiple of the note, its level, and its decay factor.
MARIMBA = ((1, 1, 1), (3.98, 0.16, 4), (9.2, 0.03, 9))
CHIME = ((1, 1, 1), (2, 0.28, 1.7), (3.01, 0.1, 2.6), (4.2, 0.04, 4))


def make_envelope(attack: float, decay: float) -> Signal:
    times = np.arange(int((attack + 6 * decay) * SAMPLE_RATE)) / SAMPLE_RATE
    rise = np.sin(np.minimum(times / attack, 1) * np.pi / 2) ** 2
    return np.asarray(rise * np.exp(-np.maximum(times - attack, 0) / decay))


def make_noise_burst(centre_frequency: float, attack: float, decay: float, seed: int = 0) -> Signal:
    """Return noise in a band about two octaves wide around `centre_frequency`."""
    envelope = make_envelope(attack, decay)
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=len(envelope)))
    octaves = np.log2((np.fft.rfftfreq(len(envelope), 1 / SAMPLE_RATE) + 1) / centre_frequency)
    noise = np.fft.irfft(spectrum * np.exp(-(octaves**2) / 1.2), len(envelope))
    return np.asarray(noise / np.abs(noise).max() * envelope)


def make_note(pitch: int, decay: float, partials: tuple[tuple[float, float, float], ...] = MARIMBA) -> Signal:
    """Return a struck note. `pitch` is a MIDI number."""
    envelope = make_envelope(0.004, decay)
    times = np.arange(len(envelope)) / SAMPLE_RATE
    phase = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * times
    tones = [
        level * np.sin(phase * ratio) * np.exp(-times * (decay_factor - 1) / decay)
        for ratio, level, decay_factor in partials
    ]
    return np.asarray(envelope * np.sum(tones, axis=0))


def mix_signals(*parts: tuple[float, Signal]) -> Signal:
    """Return the sum of `parts`, each given as (start time in seconds, signal)."""
    delayed = [np.pad(part, (int(start * SAMPLE_RATE), 0)) for start, part in parts]
    length = max(map(len, delayed))
    return np.asarray(np.sum([np.pad(part, (0, length - len(part))) for part in delayed], axis=0))


def make_melody(beat_seconds: float, decay: float, *chords: int | tuple[int, ...]) -> Signal:
    """Return evenly spaced chimes. The last chord decays more slowly."""
    parts = []
    for beat, chord in enumerate(chords):
        chord_decay = decay * (1.8 if beat == len(chords) - 1 else 1)
        for index, pitch in enumerate(np.atleast_1d(chord)):
            parts.append(
                (beat * beat_seconds + index * 0.012, make_note(pitch, chord_decay, CHIME) * 0.75**index)
            )
    return mix_signals(*parts)


def make_riffle() -> Signal:
    positions = np.linspace(0, 1, 26)
    flicks = [
        (
            0.5 * position**0.8,
            make_noise_burst(1900 + 900 * position, 0.001, 0.006, seed)
            * (0.4 + 0.6 * np.sin(np.pi * position)),
        )
        for seed, position in enumerate(positions)
    ]
    return mix_signals(
        *flicks,
        (0.53, make_noise_burst(1500, 0.07, 0.02) * 0.4),
        (0.68, make_noise_burst(330, 0.002, 0.016) * 0.9),
    )


def make_wood_taps() -> Signal:
    """Return three taps on wood."""
    tap = mix_signals((0, make_note(55, 0.02)), (0, make_noise_burst(500, 0.001, 0.012)))
    return mix_signals((0, tap), (0.17, tap), (0.34, tap))


def build_sounds() -> dict[Sound, tuple[float, Signal]]:
    """Return each sound's peak, as a fraction of full scale, and its signal."""
    return {
        Sound.SHUFFLE: (0.16, make_riffle()),
        Sound.DEAL: (
            0.11,
            mix_signals(
                (0, make_noise_burst(2600, 0.025, 0.014)), (0.045, make_noise_burst(600, 0.002, 0.009) * 0.6)
            ),
        ),
        Sound.PLAY: (
            0.24,
            mix_signals(
                (0, make_noise_burst(2400, 0.014, 0.007) * 0.5), (0.016, make_noise_burst(380, 0.001, 0.016))
            ),
        ),
        Sound.SWEEP: (
            0.09,
            mix_signals(
                (0, make_noise_burst(1300, 0.13, 0.04)), (0.2, make_noise_burst(420, 0.003, 0.012) * 0.8)
            ),
        ),
        Sound.CALL: (0.17, mix_signals((0, make_note(67, 0.07)), (0.09, make_note(74, 0.1)))),
        Sound.YOUR_TURN: (0.1, make_melody(0.08, 0.07, 76, 81)),
        Sound.REFUSED: (0.17, mix_signals((0, make_note(57, 0.035)), (0.1, make_note(55, 0.045)))),
        Sound.SCORE: (0.15, make_melody(0.085, 0.08, 72, 76, 79)),
        Sound.EUCHRE: (0.2, make_melody(0.12, 0.11, 69, 68, (57, 64, 72, 76))),
        Sound.MARCH: (0.2, make_melody(0.075, 0.11, 67, 72, 76, 79, (84, 72, 76))),
        Sound.WIN: (
            0.24,
            make_melody(0.13, 0.16, 67, 72, 76, (79, 64), (77, 69), (83, 67), (84, 60, 67, 76)),
        ),
        Sound.LOSE: (0.15, make_melody(0.22, 0.14, 67, 65, 64, (60, 55, 48))),
        Sound.CHAT: (0.1, mix_signals((0, make_note(84, 0.025)), (0.06, make_note(88, 0.04)))),
        Sound.TICK: (
            0.09,
            mix_signals((0, make_note(86, 0.009)), (0, make_noise_burst(2000, 0.001, 0.003) * 0.5)),
        ),
        Sound.NUDGE: (0.25, mix_signals((0, make_wood_taps()), (0.62, make_melody(0.26, 0.17, 81, 77)))),
    }


def main(output_directory: Path = OUTPUT_DIRECTORY) -> None:
    for sound, (peak, signal) in build_sounds().items():
        fade_out = np.minimum(np.arange(len(signal))[::-1] / (0.01 * SAMPLE_RATE), 1)
        scaled = signal * fade_out * peak * 32767 / np.abs(signal).max()
        with wave.open(str(output_directory / f"{sound}.wav"), "wb") as wav:
            wav.setnchannels(1)
            wav.setsampwidth(2)
            wav.setframerate(SAMPLE_RATE)
            wav.writeframes(scaled.round().astype(np.int16).tobytes())


if __name__ == "__main__":
    main()
