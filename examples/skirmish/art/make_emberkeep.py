#!/usr/bin/python3
"""Writes everything in the game's assets folder."""

from pathlib import Path

import cast
import overlays
import sounds
import tiles

if __name__ == "__main__":
    for part in cast, overlays, sounds, tiles:
        part.write(Path(__file__).resolve().parents[1] / "assets")
