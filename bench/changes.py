"""The cost of a game's own changes to a scene, and of a scrolling tick up to its upload."""

import json
import os
import subprocess
from pathlib import Path

from targets import at_most, report


def run(programs: Path, _work: Path) -> bool:
    times = json.loads(subprocess.run([programs / "change_costs"], check=True, text=True,
                                      env={**os.environ, "SDL_VIDEODRIVER": "dummy"},
                                      stdout=subprocess.PIPE).stdout)
    print(", ".join(f"{name} {time:.1f} us" for name, time in times.items()))
    return report(*(at_most(limit, what, times[name] / times[base]) for limit, what, name, base in (
        (1.5, "a bullet among 100,000 unseen actors, beside 1,000", "bullet_100000", "bullet_1000"),
        (1.5, "sprites cut afresh, beside kept ones", "cut", "kept"),
        (1.5, "a repeating picture at zoom 1/256, beside 1/2", "repeat_256", "repeat_2"),
        (0.5, "100 small actors moving, beside a repaint", "actors", "repaint"),
        (0.5, "10,000 particles, beside 10,000 actors", "particles", "specks"),
        (1, "a scrolling HD tick and its upload, beside memset", "tick", "memset"))))
