#!/usr/bin/python3
"""Writes the platformer's pictures, tilesets and sounds. Its map is edited in Tiled.

The map refers to tiles by number, so add new ones at the end of their lists.
"""

from pathlib import Path

import actors
import scenery
import sounds
import tiles
import titles

if __name__ == "__main__":
    for write in actors.write, scenery.write, sounds.write, tiles.write, titles.write:
        write(Path(__file__).resolve().parent.parent / "assets")
