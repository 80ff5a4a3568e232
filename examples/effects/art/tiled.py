"""Cuts a picture into a Tiled map and a tileset of its distinct tiles."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from canvas import Canvas, Field, save_indexed

COLUMNS = 32


def save_map(path: Path, side: int, layers: dict[str, Canvas], in_front: Field = None,
             objects: Sequence[dict[str, Any]] = ()) -> None:
    """The last layer's tiles that touch the mask `in_front` get that property."""
    numbers: dict[tuple[bytes, bool], int] = {}
    written: list[dict[str, Any]] = []
    for name, canvas in layers.items():
        size = {"width": canvas.width // side, "height": canvas.height // side}
        marked = in_front is not None and len(written) == len(layers) - 1
        cells = []
        for y in range(0, canvas.height, side):
            for x in range(0, canvas.width, side):
                cell = np.s_[y:y + side, x:x + side]
                tile = canvas.pixels[cell]
                key = tile.tobytes(), marked and bool(in_front[cell].any())
                cells.append(numbers.setdefault(key, len(numbers) + 1) if tile.any() else 0)
        written.append({"type": "tilelayer", "name": name, **size, "data": cells})
    if objects:
        written.append({"type": "objectgroup", "name": "things", "objects": [
            {"id": number, **thing} for number, thing in enumerate(objects, 1)]})

    rows = -(-len(numbers) // COLUMNS)
    tiles = b"".join(tile for tile, _ in numbers).ljust(rows * COLUMNS * side * side, b"\0")
    sheet = np.frombuffer(tiles, np.uint8).reshape(rows, COLUMNS, side, side).swapaxes(1, 2)
    image = path.with_name(f"{path.stem}-tiles.png")
    save_indexed(sheet.reshape(rows * side, COLUMNS * side), image)

    grid = {"tilewidth": side, "tileheight": side}
    tileset = {
        "firstgid": 1, "name": path.stem, **grid, "image": image.name, "columns": COLUMNS,
        "imagewidth": COLUMNS * side, "imageheight": rows * side, "tilecount": rows * COLUMNS,
        "tiles": [{"id": number - 1,
                   "properties": [{"name": "in_front", "type": "bool", "value": True}]}
                  for (_, front), number in numbers.items() if front]}
    path.write_text(json.dumps({
        "type": "map", "version": "1.10", "orientation": "orthogonal", **size, **grid,
        "tilesets": [tileset],
        "layers": [{"id": number, "x": 0, "y": 0, "opacity": 1, "visible": True, **layer}
                   for number, layer in enumerate(written, 1)]}, separators=(",", ":")) + "\n")
