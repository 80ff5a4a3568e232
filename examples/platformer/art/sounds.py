"""The effects as WAV files, and the music as ProTracker modules."""

import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 22050
Samples = list[float]
Wave = Callable[[float], float]  # Of the phase, in cycles.


def harmonics(*weights: float) -> Wave:
    return lambda phase: sum(weight * math.sin((index + 1) * phase * math.tau)
                             for index, weight in enumerate(weights)) / math.pow(sum(weights), .8)


ROUND = harmonics(1, .25, .12)
REED = harmonics(1, .3, .45, .12, .22, .05, .1)
BELL = harmonics(1, .1, 0, .3)


def semitone(note: str) -> int:
    """From C0."""
    return "C D EF G A B".index(note[0]) + ("#" in note) + 12 * int(note[-1])


def hertz(note: str) -> float:
    return 440 * math.pow(2, (semitone(note) - semitone("A4")) / 12)


def sweep(shape: Wave, start: float, end: float, length: int, rate: int = RATE) -> Samples:
    """A tone that glides between two pitches, and dies away."""
    phase, samples = 0.0, []
    for index in range(length):
        along = index / length
        phase += start * math.pow(end / start, along) / rate
        samples.append(shape(phase) * min(1, index / 40) * (1 - along) ** 2)
    return samples


def noise(length: int, brightness: float) -> Samples:
    source, level, samples = random.Random(length), 0.0, []
    for index in range(length):
        level += (source.uniform(-1, 1) - level) * brightness
        samples.append(level / math.sqrt(brightness) * (1 - index / length) ** 3)
    return samples


def mix(*parts: Samples, gap: int = 0) -> Samples:
    """Each part starts `gap` samples after the one before."""
    total = [0.0] * max(index * gap + len(part) for index, part in enumerate(parts))
    for index, part in enumerate(parts):
        for at, sample in enumerate(part):
            total[index * gap + at] += sample
    return total


def chime(notes: str, gap: int, length: int) -> Samples:
    return mix(*(sweep(BELL, hertz(note), hertz(note), length) for note in notes.split()), gap=gap)


def scaled(samples: Samples, peak: float) -> list[int]:
    loudest = max(abs(sample) for sample in samples)
    return [round(sample / loudest * peak) for sample in samples]


def effects() -> dict[str, tuple[Samples, float]]:
    """Each with its loudness. The chimes are in the music's key."""
    return {
        "jump": (sweep(REED, 260, 700, 3600), .25),
        "land": (noise(1500, .08), .2),
        "coin": (chime("D6 G6", 1200, 4200), .25),
        "gem": (chime("G5 B5 D6 G6 B6", 1400, 8000), .4),
        "lantern": (chime("D5 G5 A5 D6", 2200, 9000), .4),
        "stomp": (mix(sweep(REED, 520, 110, 3400), noise(1200, .3)), .4),
        "crate": (mix(noise(5000, .2), sweep(ROUND, 170, 60, 3000)), .45),
        "spring": (sweep(lambda phase: ROUND(phase + .9 * math.sin(phase / 3)), 150, 640, 8000),
                   .4),
        "splash": (mix(noise(9000, .35), sweep(ROUND, 300, 900, 1800), gap=900), .3),
        "hurt": (mix(sweep(REED, 440, 300, 2600), sweep(REED, 330, 120, 6000), gap=1900), .45),
    }


# A bar is its chord and eight quavers of melody; a dash holds the note before.
MEADOW = """
    G  B4 -  D5 -  G5 -  F#5 G5    D  A5 -  F#5 - D5 -  -  -
    Em E5 -  G5 -  B5 -  A5 G5     C  E5 -  -  -  -  -  D5 E5
    G  D5 -  B4 -  D5 -  G5 -      C  E5 G5 E5 -  C5 -  E5 -
    Am A4 -  C5 E5 A5 -  G5 -      D  F#5 - -  -  D5 -  C5 -
    G  B4 -  D5 -  G5 -  F#5 G5    D  A5 -  F#5 - D5 -  F#5 A5
    Em B5 -  -  A5 G5 -  E5 -      C  G5 -  -  -  E5 -  G5 A5
    G  B5 -  G5 -  D5 -  G5 -      D  A5 -  F#5 - D5 E5 F#5 -
    G  G5 -  -  -  -  -  -  -      G  -  -  -  -  D5 -  B4 -
    C  E5 -  -  -  G5 -  -  E5     D  F#5 - -  -  A5 -  -  F#5
    Bm D5 -  F#5 - B5 -  A5 -      Em G5 -  F#5 - E5 -  -  -
    Am C5 -  -  -  E5 -  -  C5     G  B4 -  D5 -  G5 -  -  -
    C  E5 -  D5 -  C5 -  E5 -      D  D5 -  -  -  A4 B4 C5 -
"""
LULLABY = """
    G  B4 -  D5 -  G5 -  -  -      D  A5 -  F#5 - D5 -  -  -
    Em E5 -  G5 -  B5 -  A5 G5     C  E5 -  -  -  -  -  G5 A5
    G  B5 -  G5 -  D5 -  G5 -      D  A5 -  F#5 - D5 E5 F#5 -
    C  G5 -  -  -  E5 -  -  -      G  G5 -  -  -  -  -  -  -
"""
MODULE_RATE = 8287  # Of a sample played at period 428.


def instruments() -> list[tuple[Samples, int, str]]:
    """Each with its volume, and the note that it sounds at period 428."""
    def tone(shape: Wave, note: str, length: int) -> Samples:
        return sweep(shape, hertz(note), hertz(note), length, MODULE_RATE)

    return [(tone(lambda phase: REED(phase + .05 * math.sin(phase / 16)), "C4", 20000), 34, "C4"),
            (tone(BELL, "C4", 4000), 17, "C4"),
            (tone(ROUND, "C2", 5000), 46, "C2"),
            (sweep(ROUND, 80, 22, 1800, MODULE_RATE), 40, "C4"),
            (noise(2200, .6), 18, "C4"),
            (noise(500, 1), 8, "C4")]


def module(title: str, score: str, tempo: int, drums: str) -> bytes:
    voices = instruments()

    def cell(voice: int, note: int | None) -> bytes:
        if note is None:
            return bytes(4)
        period = round(428 / 2 ** ((note - semitone(voices[voice][2])) / 12))
        return struct.pack(">HBB", period, voice + 1 << 4, 0)

    words = score.split()
    rows = []
    for bar in range(0, len(words), 9):
        chord, *melody = words[bar:bar + 9]
        root = semitone(chord[0] + "2") - 12 * (chord[0] in "GAB")
        third = 3 if chord.endswith("m") else 4
        for row in range(16):
            tune = melody[row // 2] if row % 2 == 0 else "-"
            harp = root + 24 + [0, 7, 12, 12 + third, 12, 7, third, 7][row // 2]
            bass = {0: root, 6: root, 8: root + 7, 12: root + 12}.get(row)
            drum = "ksh".find(drums[row])
            rows.append([cell(0, None if tune == "-" else semitone(tune)),
                         cell(1, None if row % 2 else harp), cell(2, bass),
                         cell(3 + drum, None if drum < 0 else semitone("C5"))])
    rows[0][1] = rows[0][1][:2] + bytes([rows[0][1][2] | 0xF, tempo])

    patterns = len(rows) // 64
    data = title.encode().ljust(20, b"\0")
    for samples, volume, _ in voices:
        data += struct.pack(">22xHBBHH", len(samples) // 2, 0, volume, 0, 1)
    data += struct.pack(">22xHBBHH", 0, 0, 0, 0, 1) * (31 - len(voices))
    data += bytes([patterns, 0]) + bytes(range(patterns)).ljust(128, b"\0") + b"M.K."
    data += b"".join(b"".join(row) for row in rows)
    return data + b"".join(struct.pack(f"{len(samples)}b", *scaled(samples, 127))
                           for samples, _, _ in voices)


def write(folder: Path) -> None:
    folder /= "sounds"
    folder.mkdir(exist_ok=True)
    for name, (samples, loudness) in effects().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *scaled(samples, 32767 * loudness)))
    (folder / "meadow.mod").write_bytes(module("Meadow", MEADOW, 132, "k.h.s.h.k.k.s.hh"))
    (folder / "lullaby.mod").write_bytes(module("Lullaby", LULLABY, 88, "." * 16))
