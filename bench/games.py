"""Each example game's memory over a long run, and the speed of its replay."""

import json
import random
import resource
import subprocess
from pathlib import Path

from targets import verdict

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SHORT_RUN, LONG_RUN = 10_000, 100_000
# The game runs ahead of the reader of its counters by what a pipe holds, and must not end first.
TICKS_PLAYED = LONG_RUN + 2_000
# The two ticks can find a game in different rooms, with different things alive.
SLACK = 1.05


def write_long_replay(playthrough: Path, file: Path) -> Path:
    """The playthrough's actions at random, each about as often as it is there."""
    replay = json.loads(playthrough.read_text())
    chance = random.Random(1)
    for action, changes in replay["input"].items():
        longest_rest = max(8 * replay["frames"] // len(changes), 2)
        replay["input"][action] = [
            number for _ in range(TICKS_PLAYED // 30) for number in (
                chance.randint(1, longest_rest), max(changes[1::2]), chance.randint(1, 60), 0)]
    del replay["checkpoints"]
    file.write_text(json.dumps({**replay, "frames": TICKS_PLAYED}))
    return file


def memory_kib(program: Path, replay: Path) -> list[int]:
    """The resident private memory of one process, as it passes the two marks."""
    command = [str(program), "--headless", "--replay", str(replay), "--stats", "/dev/stdout"]
    held = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as game:
        assert game.stdout
        frames = (line for line in game.stdout if b'{"frame":' in line)
        for tick, _ in enumerate(frames):
            if tick in (SHORT_RUN, LONG_RUN):
                status = Path(f"/proc/{game.pid}/status").read_text()
                held.append(int(status.split("RssAnon:")[1].split()[0]))
    if game.returncode != 0 or len(held) != 2:
        raise RuntimeError(f"{program.name} ended before tick {LONG_RUN}")
    return held


def processor_seconds() -> float:
    """Of all the threads of the programs that have ended, so other work does not count."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def times_real_time(program: Path, playthrough: Path) -> float:
    """For the whole process: loading, playing, drawing, and checking each frame's hash."""
    def seconds() -> float:
        start = processor_seconds()
        subprocess.run([program, "--headless", "--replay", playthrough], check=True,
                       stdout=subprocess.DEVNULL)
        return processor_seconds() - start

    frames: int = json.loads(playthrough.read_text())["frames"]
    return frames / 60 / min(seconds() for _ in range(3))


def run(programs: Path, work: Path) -> bool:
    print(f"{'game':12} {'KiB at 10,000':>14} {'at 100,000':>11} {'times real time':>16}")
    all_hold = True
    for playthrough in sorted(EXAMPLES.glob("*/playthrough.replay")):
        program = programs / playthrough.parent.name
        early, late = memory_kib(program, write_long_replay(playthrough, work / "long.replay"))
        speed = times_real_time(program, playthrough)
        holds = late <= early * SLACK and speed >= 100
        all_hold &= holds
        print(f"{program.name:12} {early:14} {late:11} {speed:16.0f}  "
              f"{verdict(holds)}")
    print(f"targets: at most {SLACK} times the memory, and at least 100 times real time")
    return all_hold
