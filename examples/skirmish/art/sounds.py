"""The music and the effects. Needs oggenc, from Debian's vorbis-tools."""

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 22050

# Notes are semitones above the A below middle C. A bar is a chord and eight quavers of tune, where
# None holds the note before.
MINOR, MAJOR = (0, 7, 12, 15), (0, 7, 12, 16)
Bar = tuple[int, tuple[int, ...], list[int | None]]
_ = None
THEME: list[Bar] = [
    (0, MINOR, [12, _, _, 7, 12, 14, 15, _]), (-4, MAJOR, [15, _, 14, 12, 8, _, 12, _]),
    (-2, MAJOR, [14, _, _, 10, 14, 15, 17, _]), (-5, MINOR, [14, _, 12, 10, 7, _, _, _]),
    (0, MINOR, [12, _, _, 7, 12, 15, 19, _]), (-7, MINOR, [20, _, 19, 17, 12, _, 17, _]),
    (-4, MAJOR, [15, _, 17, 15, 12, _, 8, _]), (-5, MAJOR, [11, _, 14, _, 7, _, _, _])]
DAWN: list[Bar] = [
    (0, MAJOR, [12, _, _, 7, 12, 14, 16, _]), (-7, MAJOR, [17, _, 16, 14, 12, _, 9, _]),
    (-5, MAJOR, [14, _, _, 11, 14, 16, 19, _]), (0, MAJOR, [16, _, 14, _, 12, _, _, _])]


def times(seconds: float) -> Wave:
    return np.linspace(0, seconds, int(seconds * RATE), endpoint=False)


def envelope(seconds: float, attack: float, curve: float) -> Wave:
    time = times(seconds)
    return np.asarray(np.minimum(time / attack, 1) * (1 - time / seconds) ** curve)


def string(note: int, seconds: float, attack: float = .004, damping: float = 2.5) -> Wave:
    """Plucked; or bowed, with a slow attack and little damping."""
    time = times(seconds)
    phase = 2 * np.pi * 220 * 2 ** (note / 12) * time
    partials = sum(np.sin(n * phase) * np.exp(-time * damping * n) / n ** 1.4 for n in range(1, 7))
    return np.asarray(partials * envelope(seconds, attack, .5))


def rush(seconds: float, smoothing: int, attack: float = .002, curve: float = 3) -> Wave:
    """Noise, which is duller the more it is smoothed."""
    noise = np.random.default_rng(smoothing).uniform(-1, 1, len(times(seconds)))
    noise = np.convolve(noise, np.hanning(smoothing + 2), "same")
    return np.asarray(noise / np.abs(noise).max() * envelope(seconds, attack, curve))


def swoop(high: float, low: float, seconds: float, drive: float = 1) -> Wave:
    hertz = low + (high - low) * np.exp(-times(seconds) * 5 / seconds)
    tone = np.tanh(drive * np.sin(np.cumsum(hertz) * 2 * np.pi / RATE))
    return np.asarray(tone * envelope(seconds, .002, 2))


def mix(*cues: tuple[float, Wave]) -> Wave:
    """Each wave starts at its time."""
    total = np.zeros(max(int(at * RATE) + len(wave) for at, wave in cues))
    for at, wave in cues:
        total[int(at * RATE):][:len(wave)] += wave
    return total


def arpeggio(gap: float, *notes: int) -> Wave:
    return mix(*((index * gap, string(note, .9)) for index, note in enumerate(notes)))


def music(bars: list[Bar], quaver: float, drums: float) -> Wave:
    cues = []
    for number, (root, chord, tune) in enumerate(bars):
        onsets = [beat for beat, note in enumerate(tune) if note is not None] + [8]
        cues.append((number * 8 * quaver, .3 * string(root - 12, 9 * quaver, .2, .15)))
        for beat, note in enumerate(tune):
            at = (number * 8 + beat) * quaver
            cues.append((at, .22 * string(root + chord[(0, 1, 2, 1, 3, 2, 1, 2)[beat]], .8)))
            cues.append((at, drums * (rush(.16, 4) * .4 if beat in (2, 6) else rush(.05, 1) * .1)))
            if beat in (0, 3, 4):
                cues.append((at, drums * swoop(170, 52, .3) * .7))
                cues.append((at, drums * string(root - 12, .35) * .4))
            if note is not None:
                held = onsets[onsets.index(beat) + 1] - beat
                cues.append((at, .42 * string(note, (held + .4) * quaver, .03, .5)))
    # What rings on past the end comes in at the start, so that it loops.
    whole, length = mix(*cues), int(len(bars) * 8 * quaver * RATE)
    loop = whole[:length]
    loop[:len(whole) - length] += whole[length:]
    return np.asarray(loop + .28 * np.roll(loop, int(3 * quaver * RATE) // 2))


def write(assets: Path) -> None:
    with_peaks = {
        "vigil": (music(THEME, .36, 0), .4),
        "skirmish": (music(THEME, .2, 1), .5),
        "dawn": (music(DAWN, .3, .25), .5),
        "choose": (string(19, .12), .25),
        "swing": (rush(.17, 6, .07, 1.5), .3),
        "hit": (mix((0, swoop(700, 140, .13, 5)), (0, rush(.08, 3))), .45),
        "hurt": (mix((0, swoop(620, 110, .32, 8)), (0, rush(.15, 12))), .5),
        "shatter": (mix(*((n * .045, swoop(1900 - n % 3 * 420, 800 - n * 70, .06) * .85 ** n)
                          for n in range(7)), (0, rush(.3, 8))), .45),
        "kindle": (mix((0, 2.5 * rush(1, 28, .12)), (.08, arpeggio(.075, 12, 15, 19, 24, 27))),
                   .55),
        "roar": (mix((0, swoop(150, 48, 1.5, 7)), (0, swoop(157, 51, 1.5, 7)),
                     (0, 2 * rush(1.4, 50))), .65),
        "defeat": (arpeggio(.26, 7, 3, 2, 0, -12), .5),
    }
    (assets / "sounds").mkdir(exist_ok=True)
    for name, (wave, peak) in with_peaks.items():
        pcm = np.round(wave * (32767 * peak / np.abs(wave).max())).astype("<i2").tobytes()
        subprocess.run(["oggenc", "-Q", "-r", "-C1", f"-R{RATE}", "-q2", "-s1", "-", "-o",
                        assets / f"sounds/{name}.ogg"], input=pcm, check=True)
