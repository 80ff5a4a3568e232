"""The music and the effects. Needs numpy, and oggenc from Debian's vorbis-tools."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 32000
Signal = NDArray[np.float64]
Voice = Callable[[float, float], Signal]  # Of a pitch in hertz, and seconds.

# A bar is a chord and six quavers; a dash holds the note before, and a dot is a rest.
MEADOW = """
    F  A4 - C5 F5 - E5     C  E5 - C5 G4 - -     Dm F4 - A4 D5 - C5    Bb Bb4 - - F4 - G4
    F  A4 - C5 F5 - G5     Am A5 - E5 C5 - -     Bb D5 - F5 E5 - D5    C  C5 - - - - .
    F  A4 - C5 F5 - E5     C  G5 - E5 C5 - -     Dm D5 - F5 A5 - G5    Bb F5 - - D5 - E5
    F  F5 - C5 A4 - C5     Gm Bb4 - D5 G5 - F5   C  E5 - C5 D5 - E5    F  F5 - - - - .
    Bb D5 - - F5 - D5      F  C5 - - A4 - -      Gm Bb4 - C5 D5 - Bb4  F  A4 - - F4 - .
    Bb D5 - - F5 - G5      Dm A5 - - F5 - D5     Gm G5 - F5 E5 - D5    C  C5 - - Bb4 - G4
"""
CRYPT = """
    Dm D4 - F4 A4 - G#4    Dm A4 - - F4 - .      Bb D4 - F4 Bb4 - A4   A  A4 - - E4 - .
    Dm D5 - C5 A4 - F4     Gm G4 - Bb4 D5 - Bb4  A  A4 - G4 F4 - E4    A  C#4 - - E4 - .
    Gm Bb4 - D5 G5 - F5    Dm F5 - D5 A4 - .     Gm Bb4 - D5 E5 - F5   A  E5 - C#5 A4 - .
    Bb F5 - E5 D5 - Bb4    Dm A4 - F4 D4 - F4    A  E4 - A4 C#5 - E5   Dm D5 - - - - .
"""


def number_of(note: str) -> int:
    """As in MIDI."""
    natural = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}[note[0]]
    return natural + note.count("#") - note.count("b") + 12 * (int(note[-1]) + 1)


def pitch(number: int) -> float:
    return float(440 * 2 ** ((number - 69) / 12))


def clock(seconds: float) -> Signal:
    return np.arange(int(seconds * RATE), dtype=np.float64) / RATE


def eased(signal: Signal, attack: float = .003, release: float = .02) -> Signal:
    """Without a click at either end."""
    time = np.arange(len(signal)) / RATE
    return np.asarray(signal * np.minimum(1, np.minimum(time / attack, time[::-1] / release)))


def struck(*partials: tuple[float, float, float]) -> Voice:
    """Each partial has a ratio to the pitch, a strength, and seconds in which it fades."""
    def voice(hertz: float, seconds: float) -> Signal:
        time = clock(seconds + 2 * partials[0][2])
        phase = 2 * np.pi * hertz * time
        return eased(np.sum([strength * np.sin(phase * ratio) * np.exp(-time / fade)
                             for ratio, strength, fade in partials if hertz * ratio < RATE / 2],
                            axis=0),
                     release=partials[0][2])
    return voice


KALIMBA = struck((1, 1, .3), (2, .12, .15), (5.4, .14, .035))
BASS = struck((1, 1, .3), (2, .55, .18), (3, .25, .1), (4, .1, .06))
BELL = struck((.5, .5, 1.6), (1, 1, 1.2), (1.2, .45, .9), (1.5, .3, .7), (2, .7, .6), (3, .3, .3),
              (4.1, .2, .15))


def ocarina(hertz: float, seconds: float) -> Signal:
    time = clock(seconds)
    phase = 2 * np.pi * hertz * time + np.minimum(time * 1.5, .7) * np.sin(2 * np.pi * 5.2 * time)
    tone = np.sin(phase) + .16 * np.sin(2 * phase) + .1 * np.sin(3 * phase)
    return eased(tone * (.75 + .25 * np.exp(-time * 5)), .025, .07)


def shawm(hertz: float, seconds: float) -> Signal:
    return np.asarray(np.tanh(2.5 * ocarina(hertz, seconds)) * .6)


def hiss(seconds: float, centre: float, fade: float) -> Signal:
    """Noise in a band about `centre` hertz."""
    time = clock(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(int(centre)).normal(size=len(time)))
    octaves = np.log2((np.fft.rfftfreq(len(time), 1 / RATE) + 1) / centre)
    noise = np.fft.irfft(spectrum * np.exp(-octaves ** 2), len(time))
    return np.asarray(noise / np.abs(noise).max() * np.exp(-time / fade))


def slide(start: float, end: float, seconds: float, bite: float = 1) -> Signal:
    time = clock(seconds)
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, len(time))) / RATE
    return eased(np.tanh(bite * np.sin(phase)) * (1 - time / seconds))


def together(parts: list[tuple[float, Signal]], loop: float = 0) -> Signal:
    """Each part starts at its time. What passes the end of a loop comes in at its start."""
    length = int(loop * RATE) or max(int(start * RATE) + len(part) for start, part in parts)
    total = np.zeros(length)
    for start, part in parts:
        np.add.at(total, (int(start * RATE) + np.arange(len(part))) % length, part)
    return total


def in_a_room(loop: Signal, seconds: float) -> Signal:
    echo = hiss(seconds * 5, 1100, seconds)
    wet = np.fft.irfft(np.fft.rfft(loop) * np.fft.rfft(echo, len(loop)), len(loop))
    return np.asarray(loop + wet * .35 * loop.std() / wet.std())


def piece(bars: str, quaver: float, lead: Voice, drum: float) -> Signal:
    words = bars.split()
    parts = []
    for bar in range(len(words) // 7):
        chord, *tune = words[bar * 7:bar * 7 + 7]
        root = 41 + (number_of(chord.removesuffix("m") + "2") - 41) % 12
        third = 3 if chord.endswith("m") else 4
        for beat, note in enumerate(tune):
            start = (bar * 6 + beat) * quaver
            if note not in "-.":
                held = next((n for n, later in enumerate(tune[beat + 1:], 1) if later != "-"),
                            6 - beat)
                parts.append((start, .5 * lead(pitch(number_of(note)), held * quaver)))
            ripple = root + 12 + (0, 7, 12, 12 + third, 12, 7)[beat]
            parts.append((start, (.26 if beat % 3 == 0 else .17) * KALIMBA(pitch(ripple), quaver)))
            parts.append((start, drum * (.1, .04, .07)[beat % 3] * eased(hiss(.1, 7000, .025))))
            if beat % 3 == 0:
                fifth = root + 7 if root <= 45 else root - 5
                parts.append((start, .42 * BASS(pitch(fifth if beat else root), quaver)))
                parts.append((start, drum * .2 * slide(150, 55, .12)))
    return in_a_room(together(parts, len(words) // 7 * 6 * quaver), .3)


def jingle(notes: str, gap: float) -> Signal:
    return together([(index * gap, KALIMBA(pitch(number_of(note)), gap))
                     for index, note in enumerate(notes.split())])


def sounds() -> dict[str, tuple[Signal, float]]:
    """Each with its peak."""
    lullaby = piece(" ".join(MEADOW.split()[56:112]), .36, KALIMBA, 0)
    rain = hiss(len(lullaby) / RATE + .001, 3500, 1e9)[:len(lullaby)]
    return {
        "meadow": (piece(MEADOW, .235, ocarina, .8), .5),
        "crypt": (piece(CRYPT, .175, shawm, 2), .5),
        "rain": (lullaby + .13 * rain, .5),
        "swing": (eased(hiss(.16, 2200, .09), .06), .3),
        "hit": (together([(0, slide(420, 120, .12, 4)), (0, eased(hiss(.08, 1800, .03)))]), .45),
        "quench": (together([(0, eased(hiss(.45, 5000, .14))), (0, slide(300, 900, .09))]), .4),
        "rustle": (together([(n * .04, eased(hiss(.12, 3000 + n * 900, .04))) for n in range(3)]),
                   .35),
        "hurt": (together([(0, slide(520, 330, .1, 5)), (.09, slide(390, 150, .22, 5))]), .4),
        "heart": (jingle("C6 F6", .07), .35),
        "treasure": (jingle("F4 A4 C5 F5 G5 A5 C6", .085), .5),
        "solved": (jingle("Bb4 D5 F5 E5 G5 C6", .11), .5),
        "croak": (slide(210, 290, .055, 3), .16),
        "gate": (together([(0, slide(900, 700, .03, 6)), (.1, slide(140, 70, .25, 3)),
                           (.1, eased(hiss(.3, 500, .1)))]), .5),
        "scrape": (eased(hiss(.28, 260, .5), .03, .08), .45),
        "thud": (together([(0, slide(130, 38, .4, 2)), (0, eased(hiss(.3, 300, .07)))]), .7),
        "bell": (together([(n * 1.1, BELL(pitch(65), 1)) for n in range(3)]), .7),
    }


def write(assets: Path) -> None:
    (assets / "sounds").mkdir(exist_ok=True)
    for name, (signal, peak) in sounds().items():
        samples = (signal / np.abs(signal).max() * peak * 32767).astype("<i2")
        subprocess.run(["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}",
                        "--quality=2",
                        "--serial=1", "-o", assets / "sounds" / f"{name}.ogg", "-"],
                       input=samples.tobytes(), check=True)
