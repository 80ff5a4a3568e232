#!/usr/bin/python3
"""Writes the gallery's pictures, maps and palettes. The golden suite's effects use them too."""

from pathlib import Path

import grounds
import landscapes
import palette
import props

if __name__ == "__main__":
    for write in palette.write, props.write, landscapes.write, grounds.write:
        write(Path(__file__).resolve().parent.parent / "assets")
