"""The heroes and the monsters, each facing eight ways, as Aseprite's JSON sprite sheets."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from model import Model, Xyz, ball, box, drum, rod, without
from palette import (BONE, FIRE, GOLD, INK, IRON, PLUM, RED, SKIN, STEEL, TEAL, WHITE, WOOD,
                     Picture, Ramp, blank, packed)


@dataclass
class Pose:
    stride: float = 0  # From -1 to 1.
    bob: float = 0
    sweep: float = -65  # Where the weapon points: degrees to the left of ahead,
    lift: float = 55  # and above the level.
    trail: float = 0  # The degrees of arc behind it.

    def on_weapon(self, reach: float) -> Xyz:
        sweep, lift = math.radians(self.sweep), math.radians(self.lift)
        flat = 6 + reach * math.cos(lift)
        return (flat * math.sin(sweep), flat * math.cos(sweep) - self.stride * 1.5,
                8.5 + self.bob + reach * math.sin(lift))


def limbs(model: Model, pose: Pose, legs: Ramp, arms: Ramp, thickness: float) -> None:
    for side in 1, -1:
        step = pose.stride * side
        foot = (2.2 * side, -3.4 * step, 1.3 + max(0, step) * 1.6)
        model.add(legs, rod((1.8 * side, 0, 6), foot, thickness),
                  ball((foot[0], foot[1] + .8, foot[2]), 1.7, 2.3, 1.4))
    model.add(arms, rod((-3.5, 0, 11.5 + pose.bob), pose.on_weapon(0), thickness),
              rod((3.5, 0, 11.5 + pose.bob), (5.4, 1 + 2 * pose.stride, 8 + pose.bob), thickness))


def knight(pose: Pose) -> Model:
    model, z = Model(), pose.bob
    limbs(model, pose, IRON[1:], STEEL, 1.4)
    model.add(RED, drum((0, 0, 4.5 + z), 8, 4.4, 3.2),
              rod((0, -2, 11 + z), (pose.stride, -4.5, 5 + z), 2.6, 3.2),
              rod((0, 0, 24 + z), (0, -3.5, 24.5 + z), 1.5, 2.1),
              rod((0, -3.5, 24.5 + z), (pose.stride, -7, 20 + z), 2.1, 1))
    visor = box((0, 5, 16.6 + z), 3.6, 3, 1.7)
    model.add(STEEL, without(ball((0, 0, 17.5 + z), 5.6, 5.6, 5.4), visor),
              ball((4, 0, 12 + z), 2.2), ball((-4, 0, 12 + z), 2.2),
              rod(pose.on_weapon(2), pose.on_weapon(13), 1.25, .6))
    model.add([INK], ball((0, 0, 17.3 + z), 4.7))
    shield = (5.6, 2.6 + 2 * pose.stride, 8 + z)
    model.add(GOLD, drum((0, 0, 6.6 + z), 1.3, 4.3), ball(pose.on_weapon(1.3), 1.7),
              ball(shield, 3.3, 1.5, 4.1))
    model.dots += [((x, 4.6, 16.6 + z), GOLD[4]) for x in (-1.7, 1.7)]
    return model


def witch(pose: Pose) -> Model:
    model, z = Model(), pose.bob
    limbs(model, pose, WOOD, TEAL, 1.3)
    model.add(TEAL, drum((0, 0, 3 + z), 9.5, 5, 2.6), ball((0, -1.4, 20.4 + z), 7.2, 6.2, 1.3),
              rod((0, -1.4, 21.5 + z), (0, -2.5, 27 + z), 3.7, 1.7),
              rod((0, -2.5, 27 + z), (pose.stride, -6.5, 28.5 + z), 1.7, .7))
    model.add(SKIN[1:], ball((0, 1, 15.5 + z), 4.4), ball(pose.on_weapon(0), 1.5))
    model.add(RED[1:], ball((0, -1.4, 16 + z), 5.1, 4.4, 4.6),
              rod((0, -4, 14 + z), (-pose.stride, -5.5, 8.5 + z), 2.2, 1.2))
    model.add(GOLD, drum((0, -1.4, 21.3 + z), 1.8, 4.2, 3.9), drum((0, 0, 8 + z), 1.2, 3.9))
    model.add(WOOD, rod(pose.on_weapon(-4), pose.on_weapon(11), .8))
    model.add(FIRE[1:], ball(pose.on_weapon(12.5), 2.2))
    model.dots += [((x, 5.1, up + z), INK) for x in (-1.8, 1.8) for up in (15, 16.1)]
    return model


def skeleton(pose: Pose) -> Model:
    model, z = Model(), pose.bob
    limbs(model, pose, BONE, BONE, .9)
    model.add(BONE, ball((0, .5, 17.5 + z), 5, 4.8, 4.4), box((0, 2.4, 13.6 + z), 2.4, 2, 1.3),
              ball((0, 0, 11.2 + z), 3.6, 2.6, 1), ball((0, 0, 8.8 + z), 3, 2.3, .9))
    model.add([INK], rod((0, 0, 6 + z), (0, 0, 12 + z), 1.6),
              *(ball((x, 3.9, 17.2 + z), 1.6) for x in (-2.1, 2.1)))
    model.add(PLUM, drum((0, 0, 4 + z), 2.8, 3.7, 2.8))
    model.add(IRON[1:], rod(pose.on_weapon(1), pose.on_weapon(10), .8, 1.4))
    model.dots += [((x, 5.4, 17.4 + z), RED[3]) for x in (-2.1, 2.1)]
    return model


def king(pose: Pose) -> Model:
    model, z = skeleton(pose), pose.bob
    model.add(PLUM, without(drum((0, -1.4, 1.5 + z), 11.5, 6.6, 4), box((0, 6, 6), 2.6, 6, 9)))
    model.add(RED, *(ball((x, -.5, 12.6 + z), 2.6, 3, 1.9) for x in (-4.2, 4.2)))
    model.add(GOLD, without(drum((0, .3, 20 + z), 1.8, 4.3, 4.6), drum((0, .3, 19), 9, 3.4)),
              ball(pose.on_weapon(11), 2.7))
    for point in range(6):
        x, y = math.sin(point * math.pi / 3), math.cos(point * math.pi / 3)
        model.add(GOLD, rod((4 * x, .3 + 4 * y, 21.5 + z), (4.7 * x, .3 + 4.7 * y, 25 + z), 1, .35))
    model.add([TEAL[4]], *(ball((x, 5, 17.4 + z), .7) for x in (-2.1, 2.1)))
    model.dots.clear()
    return model


def bat(pose: Pose) -> Model:
    model, z = Model(), 13 - pose.stride - 4 * (pose.trail > 0)
    flap = pose.stride * 5 + pose.bob * 4 + (6 if pose.lift > 60 else 0)
    model.add(PLUM[1:], ball((0, 0, z), 3.6))
    for side in 1, -1:
        wrist = (7 * side, 0, z + 2 + flap * .6)
        model.add(PLUM[1:], rod((1.8 * side, 0, z + 2), (2.8 * side, 0, z + 6), 1.3, .4),
                  rod((2 * side, 0, z), wrist, .9))
        model.add(RED[:4], *(rod(wrist, (x * side, -1.5, z - 2.5 + flap * x / 11), 1.5, .6)
                             for x in (4, 8, 12)))
        model.dots += [((1.4 * side, 3.3, z + .8), GOLD[4]), ((side, 3.3, z - 1.5), WHITE)]
    return model


WALK = [Pose(math.sin(step * math.pi / 3), 1.1 * (step % 3 == 0)) for step in range(6)]
STRIKE = [Pose(-.6, 0, -125, 65), Pose(.8, -1, 15, 0, 110), Pose(1, -1, 75, 0, 130),
          Pose(.5, 0, 80, 20)]


def with_trail(body: Picture, pose: Pose, heading: int, scale: float, colours: Ramp) -> Picture:
    """Adds the crescent that a weapon leaves in the air."""
    picture = blank(*body.size)
    for y in range(body.height if pose.trail else 0):
        for x in range(body.width):
            across = (x + .5 - body.width / 2) / scale
            ahead = ((y + .5 - body.height * 3 / 4) / scale + 6.5) * 2
            angle = math.degrees(math.atan2(ahead, across))
            age = (angle - heading + pose.sweep) % 360 / pose.trail
            inset = 27 - math.hypot(across, ahead)
            if age < 1 and 0 < inset < (11 if pose.sweep < 45 else 5) * (1 - age):
                picture.putpixel((x, y), WHITE if inset < 4 else colours[3])
    picture.alpha_composite(body)
    return picture


def write_sheet(file: Path, build: Callable[[Pose], Model], wind_up_ms: int, trail: Ramp,
                scale: float = 1) -> None:
    width, height = size = int(56 * scale), int(48 * scale)
    pivot = width // 2, height * 3 // 4
    moves = {"idle": [(Pose(), 400), (Pose(bob=-1), 400)],
             "walk": [(pose, 75) for pose in WALK],
             "strike": list(zip(STRIKE, (wind_up_ms, 50, 70, wind_up_ms + 40)))}
    pictures: list[Picture] = []
    frames, tags = [], []
    for heading in range(0, 360, 45):
        for move, poses in moves.items():
            tags.append({"name": f"{move}-{heading}", "from": len(pictures),
                         "to": len(pictures) + len(poses) - 1, "direction": "forward"}
                        | ({"repeat": "1"} if move == "strike" else {}))
            for pose, duration in poses:
                row, column = divmod(len(pictures), 12)
                frames.append({"frame": {"x": column * width, "y": row * height, "w": width,
                                         "h": height}, "duration": duration})
                body = build(pose).draw(size, pivot, heading, scale, shadow=7 * scale)
                pictures.append(with_trail(body, pose, heading, scale, trail) if trail else body)
    packed(pictures, 12).save(file.with_suffix(".png"), optimize=True)
    feet = {"frame": 0, "bounds": frames[0]["frame"], "pivot": dict(zip("xy", pivot))}
    meta = {"image": file.stem + ".png", "frameTags": tags,
            "slices": [{"name": "feet", "keys": [feet]}]}
    file.write_text(json.dumps({"frames": frames, "meta": meta}).replace("}, {", "},\n{") + "\n")


def write(assets: Path) -> None:
    write_sheet(assets / "knight.json", knight, 50, GOLD)
    write_sheet(assets / "witch.json", witch, 50, TEAL)
    write_sheet(assets / "skeleton.json", skeleton, 330, RED)
    write_sheet(assets / "bat.json", bat, 250, [])
    write_sheet(assets / "king.json", king, 450, PLUM, scale=1.75)
