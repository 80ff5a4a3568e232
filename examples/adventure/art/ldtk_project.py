"""Writes the plans as an LDtk 1.5.3 project, with all that the editor needs to go on from it."""

import itertools
import json
import re
import uuid
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from ground import CELL, TERRAIN, VALUE, WET, Rule, rules
from paintbox import layered, speckle
from plans import COMMON, PLANS, Mark, Plan

Json = dict[str, Any]
Box = tuple[int, int, int, int]
COLUMNS = 16

# Each entity's fields, and the picture that the editor shows if no field gives one.
ENTITIES: dict[str, tuple[dict[str, str], str | None]] = {
    "Start": ({}, "idle-down"), "Prop": ({"look": "LocalEnum.Look"}, None),
    "Decal": ({"look": "LocalEnum.Look"}, None), "Tree": ({"look": "LocalEnum.Look"}, None),
    "Bell": ({}, "Belfry"),
    "Talker": ({"who": "LocalEnum.Who", "lines": "Array<String>", "after": "LocalEnum.Item",
                "later_lines": "Array<String>"}, None),
    "Chest": ({"item": "LocalEnum.Item", "text": "String"}, "Chest"),
    "Door": ({"to": "EntityRef", "arrival": "Point"}, None),
    "Bars": ({"opened_by": "Array<EntityRef>"}, "Bars"), "King": ({}, "Cinder"),
    **{name: ({}, name) for name in "Gate Bush Boulder Plate Cinder Moth Ripple Fire".split()},
}
PICTURE_FIELDS = ("look", "who")
UIDS: dict[object, int] = {}


def uid(*name: object) -> int:
    return UIDS.setdefault(name, len(UIDS) + 1)


def iid(*name: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"rainbell {name}"))


def all_as(value: object, names: str) -> Json:
    return dict.fromkeys(names.split(), value)


def tileset_definition(assets: Path, name: str) -> Json:
    width, height = Image.open(assets / f"{name}.png").size
    return {"__cWid": width // CELL, "__cHei": height // CELL, "identifier": name.title(),
            "uid": uid(name), "relPath": f"{name}.png", "pxWid": width, "pxHei": height,
            "tileGridSize": CELL, "spacing": 0, "padding": 0,
            **all_as(None, "embedAtlas tagsSourceEnumUid cachedPixelData"),
            **all_as([], "tags enumTags customData savedSelections")}


def field_definition(owner: str, name: str, kind: str) -> Json:
    item = kind.removeprefix("Array<").removesuffix(">")
    is_enum = item.startswith("LocalEnum.")
    shown = {"EntityRef": "RefLinkBetweenCenters", "Point": "PointStar"}.get(item, "Hidden")
    return {"identifier": name, "__type": kind, "uid": uid(owner, name), "isArray": item != kind,
            "type": f"F_Enum({uid(item[10:])})" if is_enum else f"F_{item}", "canBeNull": True,
            "editorDisplayMode": "EntityTile" if name in PICTURE_FIELDS else shown,
            "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "CurvedArrow",
            "allowedRefs": "Any", "allowedRefTags": [],
            **all_as(True, "editorShowInWorld editorCutLongValues allowOutOfLevelRef"),
            **all_as(False, "editorAlwaysShow useForSmartColor exportToToc searchable "
                            "symmetricalRef autoChainRef"),
            **all_as(None, "doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix "
                           "editorTextPrefix min max regex acceptFileTypes defaultOverride "
                           "textLanguageMode allowedRefsEntityUid tilesetUid")}


def entity_definition(name: str, icons: dict[str, Json]) -> Json:
    fields, icon = ENTITIES[name]
    tile = icons.get(icon or "")
    return {"identifier": name, "uid": uid("entity", name), "width": CELL, "height": CELL,
            "tileOpacity": 1, "fillOpacity": .08, "lineOpacity": .5, "color": "#F6C632",
            "renderMode": "Tile" if tile else "Rectangle", "tileRenderMode": "FullSizeUncropped",
            "tilesetId": tile["tilesetUid"] if tile else None, "tileRect": tile, "maxCount": 0,
            "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": .5, "pivotY": 1,
            "showName": name == "Door", **all_as([], "tags nineSliceBorders"),
            **all_as(True, "resizableX resizableY allowOutOfBounds"),
            **all_as(False, "exportToToc keepAspectRatio hollow"),
            **all_as(None, "doc minWidth maxWidth minHeight maxHeight uiTileRect"),
            "fieldDefs": [field_definition(name, *field) for field in fields.items()]}


def enum_definition(name: str, values: list[str], icons: dict[str, Json]) -> Json:
    return {"identifier": name, "uid": uid(name), "iconTilesetUid": icons[values[0]]["tilesetUid"],
            "values": [{"id": value, "tileRect": icons[value], "color": 0xF6C632}
                       for value in values],
            "externalRelPath": None, "externalFileChecksum": None, "tags": []}


def layer_definition(name: str, kind: str, **own: object) -> Json:
    return {"__type": kind, "identifier": name, "type": kind, "uid": uid(name), "gridSize": CELL,
            **all_as(1, "displayOpacity inactiveOpacity"),
            **all_as(0, "guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorX "
                        "parallaxFactorY tilePivotX tilePivotY"),
            **all_as(False, "hideInList useAsyncRender"),
            **all_as(True, "hideFieldsWhenInactive canSelectWhenInactive renderInWorldView "
                           "parallaxScaling"),
            **all_as([], "requiredTags excludedTags uiFilterTags intGridValues intGridValuesGroups "
                         "autoRuleGroups"),
            **all_as(None, "doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid "
                           "tilesetDefUid biomeFieldUid"), **own}


class AutoLayer:
    """The terrain's rules, their tiles, and the result of running them as the editor would."""

    def __init__(self, assets: Path) -> None:
        self.groups = rules()
        self.rules = list(itertools.chain(*self.groups.values()))
        tiles = [tile for rule in self.rules for tile in rule.tiles]
        numbers = itertools.count()
        self.numbers = {id(rule): [next(numbers) for _ in rule.tiles] for rule in self.rules}
        sheet = layered(COLUMNS * CELL, -(-len(tiles) // COLUMNS) * CELL,
                        *((tile, *self.source(number)) for number, tile in enumerate(tiles)))
        sheet.save(assets / "ground.png", optimize=True)

    @staticmethod
    def source(number: int) -> tuple[int, int]:
        return number % COLUMNS * CELL, number // COLUMNS * CELL

    def rule_definition(self, rule: Rule) -> Json:
        numbers = self.numbers[id(rule)]
        return {"uid": uid("rule", numbers[0]), "active": True, "size": 3,
                "tileRectsIds": [[number] for number in numbers], "alpha": 1, "chance": rule.chance,
                "breakOnMatch": rule.last, "outOfBoundsValue": rule.outside,
                "pattern": [rule.pattern.get((x, y), 0) for y in (-1, 0, 1) for x in (-1, 0, 1)],
                "checker": "None", "tileMode": "Single", "perlinScale": .2, "perlinOctaves": 2,
                **all_as(False, "flipX flipY invalidated perlinActive"),
                **all_as(1, "xModulo yModulo"),
                **all_as(0, "xOffset yOffset tileXOffset tileYOffset tileRandomXMin tileRandomXMax "
                            "tileRandomYMin tileRandomYMax pivotX pivotY perlinSeed")}

    def definition(self) -> Json:
        return layer_definition(
            "Terrain", "IntGrid", tilesetDefUid=uid("ground"),
            intGridValues=[{"value": VALUE[letter], "identifier": name, "color": colour,
                            "tile": None, "groupUid": group}
                           for letter, (name, colour, group) in TERRAIN.items()],
            intGridValuesGroups=[{"uid": WET, "identifier": "wet", "color": None}],
            autoRuleGroups=[{"uid": uid("group", name), "name": name, "color": None, "icon": None,
                             "active": True, "isOptional": False, "usesWizard": False,
                             "requiredBiomeValues": [], "biomeRequirementMode": 0,
                             "rules": list(map(self.rule_definition, group))}
                            for name, group in self.groups.items()])

    def tiles(self, cells: dict[tuple[int, int], str], width: int) -> list[Json]:
        def fits(rule: Rule, at: tuple[int, int], wanted: int) -> bool:
            value = VALUE[cells[at]] if at in cells else rule.outside
            group = list(TERRAIN.values())[value - 1][2] if value else -1
            return (abs(wanted) in (value, (group + 1) * 1000, 1000001)) == (wanted > 0)

        found: list[Json] = []
        open_cells = dict.fromkeys(cells)
        for rule in self.rules:
            numbers = self.numbers[id(rule)]
            for x, y in list(open_cells):
                if (all(fits(rule, (x + i, y + j), wanted)
                        for (i, j), wanted in rule.pattern.items())
                        and speckle(x, y, numbers[0], width) < rule.chance):
                    number = numbers[int(speckle(y, x) * len(numbers))]
                    found.append({"px": [x * CELL, y * CELL], "src": self.source(number), "f": 0,
                                  "t": number, "d": [uid("rule", numbers[0]), y * width + x],
                                  "a": 1})
                    if rule.last:
                        del open_cells[x, y]
        return found[::-1]


def letters_of(plan: Plan) -> dict[tuple[int, int], str]:
    return {(x, y): letter for y, row in enumerate(plan.rows.split())
            for x, letter in enumerate(row)}


def terrain_of(plan: Plan) -> dict[tuple[int, int], str]:
    """An entity stands on what most of its neighbours are."""
    letters = letters_of(plan)

    def beneath(x: int, y: int) -> str:
        near = [letters.get(at, "T") for at in ((x - 1, y), (x + 1, y), (x, y + 1), (x, y - 1))]
        floors = Counter(letter for letter in near if letter in ".:_-")
        return "~" if letters[x, y] in "*t" else floors.most_common(1)[0][0] if floors else "."
    return {at: letter if letter in TERRAIN else beneath(*at) for at, letter in letters.items()}


def marks_of(plan: Plan) -> Iterator[tuple[str, Mark, tuple[int, int]]]:
    """Each with its iid and its pivot. Trees grow of themselves in thickets."""
    letters = letters_of(plan)
    for (x, y), letter in letters.items():
        mark = (COMMON | plan.marks).get(letter)
        if mark:
            name = iid(plan.name, letter) if letter in plan.marks else iid(plan.name, x, y)
            yield name, mark, (x * CELL + (CELL if mark.wide else CELL // 2), (y + 1) * CELL)
        # Only low growth stands in front of where Pip can walk.
        is_low = any(letters.get((x + i, y - j), "T") != "T"
                     for i, j in ((0, 1), (-1, 1), (1, 1), (0, 2)))
        if letter == "T" and (is_low or (x + y) % 2 == 0):
            luck = speckle(x, y, plan.cell[0], plan.cell[1])
            looks = ["Shrub", "Shrub",
                     "Juniper"] if is_low else ["Fir"] * 4 + ["Oak"] * 4 + ["Maple"]
            tree = Mark("Tree", (8, 8), {"look": looks[int(luck * len(looks))]})
            yield iid(plan.name, x, y), tree, (x * CELL + 6 + int(luck * 700) % 5,
                                               y * CELL + 14 + int(luck * 9000) % 5 + 3 * is_low)


def field_instance(owner: str, name: str, kind: str, value: Any, icons: dict[str, Json]) -> Json:
    """The editor keeps each value twice: for games, and as a string for itself."""
    def both_forms(item: Any) -> tuple[object, str]:
        if "EntityRef" in kind:
            level, letter = item.split()
            return {"entityIid": iid(level, letter), "layerIid": iid(level, "Things"),
                    "levelIid": iid(level), "worldIid": iid("world")}, iid(level, letter)
        if kind == "Point":
            return {"cx": item[0], "cy": item[1]}, f"{item[0]},{item[1]}"
        return item, item

    forms = [both_forms(item) for item in (value if isinstance(value, list) else [value]) if item]
    values = [public for public, _ in forms]
    return {"__identifier": name, "__type": kind,
            "__value": values if isinstance(value, list) else values[0] if values else None,
            "__tile": icons[value] if name in PICTURE_FIELDS else None, "defUid": uid(owner, name),
            "realEditorValues": [{"id": "V_String", "params": [text]} for _, text in forms]}


def entity_instances(plan: Plan, icons: dict[str, Json]) -> Iterator[Json]:
    for name, mark, (x, y) in marks_of(plan):
        kinds, icon = ENTITIES[mark.kind]
        fields = [field_instance(mark.kind, field, kind, mark.fields[field], icons)
                  for field, kind in kinds.items()]
        yield {"__identifier": mark.kind, "__grid": [x // CELL, (y - 1) // CELL],
               "__pivot": [.5, 1],
               "__tags": [], "__smartColor": "#F6C632", "iid": name,
               "__tile": next((f["__tile"] for f in fields if f["__tile"]), icons.get(icon or "")),
               "width": mark.size[0], "height": mark.size[1], "defUid": uid("entity", mark.kind),
               "px": [x, y], "fieldInstances": fields,
               "__worldX": plan.cell[0] * CELL + x, "__worldY": plan.cell[1] * CELL + y}


def cells_of(plan: Plan) -> Box:
    rows = plan.rows.split()
    return plan.cell[0], plan.cell[1], len(rows[0]), len(rows)


def neighbours_of(plan: Plan) -> Iterator[Json]:
    x, y, width, height = cells_of(plan)
    for other in PLANS:
        left, top, other_width, other_height = cells_of(other)
        if other is plan or not (-other_width <= left - x <= width
                                 and -other_height <= top - y <= height):
            continue
        way = ("n" * (top + other_height == y) + "s" * (top == y + height) +
               "w" * (left + other_width == x) + "e" * (left == x + width))
        if other.depth != plan.depth:
            way = "" if way or abs(other.depth - plan.depth) > 1 else "<>"[other.depth > plan.depth]
        if way:
            yield {"levelIid": iid(other.name), "dir": way}


def level(plan: Plan, terrain: AutoLayer, icons: dict[str, Json]) -> Json:
    x, y, width, height = cells_of(plan)

    def layer(name: str, kind: str, **own: object) -> Json:
        return {"__identifier": name, "__type": kind, "__cWid": width, "__cHei": height,
                "__gridSize": CELL, "__opacity": 1, "iid": iid(plan.name, name),
                "levelId": uid(plan.name), "layerDefUid": uid(name), "visible": True, "seed": 1,
                **all_as(0, "__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY"),
                **all_as(None, "__tilesetDefUid __tilesetRelPath overrideTilesetUid"),
                **all_as([], "optionalRules intGridCsv autoLayerTiles gridTiles entityInstances"),
                **own}

    cells = terrain_of(plan)
    return {"identifier": plan.name, "iid": iid(plan.name), "uid": uid(plan.name),
            "worldX": x * CELL, "worldY": y * CELL, "worldDepth": plan.depth, "pxWid": width * CELL,
            "pxHei": height * CELL, "__bgColor": "#1F1A2E", "__smartColor": "#84818C",
            "useAutoIdentifier": False, **all_as(.5, "bgPivotX bgPivotY"),
            **all_as(None, "bgColor bgRelPath bgPos __bgPos externalRelPath"),
            "fieldInstances": [field_instance("level", "music", "FilePath",
                                              f"sounds/{plan.music}.ogg", icons)],
            "layerInstances": [
                layer("Things", "Entities", entityInstances=list(entity_instances(plan, icons))),
                layer("Terrain", "IntGrid", intGridCsv=[VALUE[letter] for letter in cells.values()],
                      autoLayerTiles=terrain.tiles(cells, width),
                      **{"__tilesetDefUid": uid("ground"), "__tilesetRelPath": "ground.png"})],
            "__neighbours": list(neighbours_of(plan))}


def laid_out(value: object, indent: str = "") -> str:
    """JSON with a line for each tile, entity and rule."""
    line = json.dumps(value, separators=(",", ":"))
    inner = indent + "\t"
    if isinstance(value, dict) and re.search(r'"(autoLayerTiles|rules)"', line):
        items = [f'"{key}": {laid_out(item, inner)}' for key, item in value.items()]
    elif isinstance(value, list) and line.startswith("[{"):
        items = [laid_out(item, inner) for item in value]
    else:
        return line
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{line[-1]}"


def write(assets: Path, cast: dict[str, Box], props: dict[str, Box]) -> None:
    icons = {name: {"tilesetUid": uid(sheet), **dict(zip("xywh", box))}
             for sheet, boxes in (("cast", cast), ("props", props)) for name, box in boxes.items()}
    terrain = AutoLayer(assets)
    enums = {"Look": list(props), "Who": ["Granny", "Baker", "Angler", "Tadpole", "Sign"],
             "Item": ["Umbrella", "Key", "Heart", "Clapper"]}
    definitions = {
        "layers": [layer_definition("Things", "Entities"), terrain.definition()],
        "entities": [entity_definition(name, icons) for name in ENTITIES],
        "tilesets": [tileset_definition(assets, name) for name in ("ground", "props", "cast")],
        "enums": [enum_definition(name, values, icons) for name, values in enums.items()],
        "externalEnums": [],
        "levelFields": [field_definition("level", "music", "FilePath") | {"type": "F_Path"}]}
    levels = [level(plan, terrain, icons) for plan in PLANS]
    project = {
        "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3",
                       "schema": "https://ldtk.io/files/JSON_SCHEMA.json"},
        "iid": iid("project"), "jsonVersion": "1.5.3", "appBuildId": 473703,
        "nextUid": len(UIDS) + 1,
        "identifierStyle": "Free", "worldLayout": "GridVania", "defaultLevelWidth": 448,
        "defaultLevelHeight": 288, "defaultPivotX": .5, "defaultPivotY": 1, "bgColor": "#40465B",
        "defaultLevelBgColor": "#1F1A2E", "imageExportMode": "None", "exportLevelBg": True,
        "backupLimit": 10, "levelNamePattern": "Level_%idx", "dummyWorldIid": iid("world"),
        **all_as(CELL, "worldGridWidth worldGridHeight defaultGridSize defaultEntityWidth "
                       "defaultEntityHeight"),
        **all_as(False, "minifyJson externalLevels exportTiled simplifiedExport backupOnSave"),
        **all_as(None, "pngFilePattern backupRelPath tutorialDesc"),
        **all_as([], "toc customCommands flags worlds"), "defs": definitions, "levels": levels}
    (assets / "rainbell.ldtk").write_text(laid_out(project) + "\n")
