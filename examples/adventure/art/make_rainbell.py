#!/usr/bin/python3
"""Writes Rainbell's pictures, sounds and LDtk project. It replaces any edits made in LDtk."""

from pathlib import Path

import cast
import ldtk_project
import props
import score

if __name__ == "__main__":
    assets = Path(__file__).resolve().parent.parent / "assets"
    assets.mkdir(exist_ok=True)
    score.write(assets)
    ldtk_project.write(assets, cast.write(assets), props.write(assets))
