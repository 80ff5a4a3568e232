"""The levels: a letter a cell. Terrain is in ground.py, and the other letters are entities."""

from dataclasses import dataclass, field
from typing import Any

Fields = dict[str, Any]


@dataclass
class Mark:
    """An entity. It stands on the bottom edge of its cell; an even number of cells wide, on the
    bottom right corner. A reference is written "Level letter"."""
    kind: str
    size: tuple[int, int]
    fields: Fields = field(default_factory=dict)
    wide: bool = False


def prop(look: str, width: int = 14, height: int = 10, wide: bool = False) -> Mark:
    return Mark("Prop", (width, height), {"look": look}, wide)


def decal(look: str, wide: bool = True) -> Mark:
    return Mark("Decal", (32, 16), {"look": look}, wide)


def talker(who: str, *lines: str, later: str = "", after: str | None = None) -> Mark:
    return Mark("Talker", (12, 10), {"who": who, "lines": list(lines), "after": after,
                                     "later_lines": [later] if later else []})


def chest(item: str, text: str) -> Mark:
    return Mark("Chest", (14, 10), {"item": item, "text": text})


def door(to: str, arrival: tuple[int, int], wide: bool = False) -> Mark:
    return Mark("Door", (28 if wide else 16, 16), {"to": to, "arrival": arrival}, wide)


def bars(*openers: str) -> Mark:
    return Mark("Bars", (32, 12), {"opened_by": list(openers)}, True)


COMMON = {"o": prop("Oak"), "a": prop("Maple"), "f": prop("Fir", 10), "r": prop("Rock", 16),
          "|": prop("Reeds", 10, 6), "+": prop("Fence", 16, 6), "u": prop("Pumpkin", 12, 8),
          "I": prop("Pillar"), "b": Mark("Bush", (16, 16)), "c": Mark("Cinder", (12, 10)),
          "m": Mark("Moth", (12, 12)), "G": Mark("Gate", (32, 12), wide=True),
          "O": Mark("Boulder", (16, 16)), "*": Mark("Ripple", (16, 16)),
          "F": Mark("Fire", (12, 8))}


@dataclass
class Plan:
    name: str
    cell: tuple[int, int]  # In the world.
    depth: int
    music: str
    rows: str
    marks: dict[str, Mark]


PLANS = [
    Plan("Fernhollow", (0, 18), 0, "meadow", """
        TTTTTTTTTTTTT::TTTTTTTTTTTTT
        TTTTTTTTTTTT.::.TTTTTTTTTTTT
        TTT.......o..::..a......TTTT
        TT...........::..........TTT
        TT...........::...........TT
        TT...H.......::.......J...TT
        TT.u.D.....______.....:.k.TT
        TT...:.....__B___.....:...TT
        TT...::::::______::::::.s.TT
        TT.o.......____g_:::::::::::
        TT.........______:::::::::::
        TT..~~~~~|...::...........TT
        TT.~~*~~~~...@:...++++..o.TT
        TT.~~~~~~t...::...u.uu....TT
        TT.|~~~*~...r.....uu.u...TTT
        TTT............a........TTTT
        TTTTTTT...........TTTTTTTTTT
        TTTTTTTTTTTTTTTTTTTTTTTTTTTT""", {
        "@": Mark("Start", (12, 10)), "H": prop("Cottage", 56, 30), "J": prop("Bakery", 56, 30),
        "D": Mark("Door", (12, 16), {"to": "Cottage D", "arrival": (5, 7)}),
        "B": Mark("Bell", (40, 12), wide=True),
        "g": talker("Granny", "Forty days without rain, Pip. King Cinder has stolen the clapper of "
                    "our Rainbell!", "He hides under the old ruins, and the road north is barred. "
                    "You must go round, through the woods to the east.",
                    "Take my umbrella from the red cottage. It is no use to me in this weather.",
                    later="You have it! Ring the bell, Pip, ring the bell!", after="Clapper"),
        "k": talker("Baker", "It is so dry that my loaves come out of the oven as toast.",
                    later="Thump a bush when you feel faint. The berries do a frog good.",
                    after="Umbrella"),
        "t": talker("Tadpole", "The pond gets smaller every day. Or else I am getting bigger!"),
        "s": talker("Sign", "East: Tinder Woods. Umbrellas must be carried."),
    }),
    Plan("Cottage", (0, 18), 1, "meadow", """
        WWWWWWWWWWWWW
        W-S---F--C--W
        W-----------W
        W-----------W
        WE--------N-W
        W-----R-----W
        W-----------W
        WWWWWW-WWWWWW
        %%%%%%D%%%%%%""", {
        "S": prop("Shelf", 30, 12), "E": prop("Bed", 22, 28), "N": prop("Table", 26, 14),
        "R": decal("Rug", False), "D": door("Fernhollow D", (6, 6)),
        "C": chest("Umbrella", "Granny's umbrella! Swing it with Space, at cinders and at bushes."),
    }),
    Plan("Tinder_Woods", (28, 18), 0, "meadow", """
        TTTTTTTTTTT::TTTTTT~~TTTTTTTTTTTTTTT
        TTTTTTTTTTT::TTTTTT~~TTTTTTTTTTTTTTT
        TTTTTTTTT##G:##TTT.~~.TTTTT.....TTTT
        TTTT..a....::.s....~~|...a..bCb..TTT
        TTT........::......~*~......bbb...TT
        TTT..f.....::...c...~~...c........TT
        TTTTT...o..::.......~~......:..m..TT
        TTTTT......::::::::.==.::::::.....TT
        TTTTT....:::::::::::==:::::....o..TT
        ::::b::::::...b.b...~~...::.......TT
        ::::b:::::....bb...~~~.f.::..c....TT
        TTTTT.........b....~~....::......TTT
        TTTTT..r...c.....a.~*...........TTTT
        TTT...............|~~..r...a..b..TTT
        TTT.bb..f....o.....~~~.......bbb..TT
        TTTT.b..........m...~~....m......TTT
        TTTTTTTT....TTTTT...~~.TTTTTT..TTTTT
        TTTTTTTTTTTTTTTTTTTT~~TTTTTTTTTTTTTT""", {
        "s": talker("Sign",
                    "Lily Mere. The key is kept across the stream, where nobody will look."),
        "C": chest("Key", "A brass key. There was a locked gate to the north."),
    }),
    Plan("Lily_Mere", (28, 0), 0, "meadow", """
        TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
        TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
        TTTT....TTTTT|~~~~~~~~~~~~~TTT...TTT
        TTT..a......~~~~~*~~~~~~~~~~~..H..TT
        TTT........~~~~~~~~~..a..~~~~.bbb.TT
        TTT...m...|~~~~~~~~...C...~*~.....TT
        ::::::.....========.c.....~~~..m..TT
        ::::::::::.========.....c.~~~.....TT
        TTT....:::.~~~~~~~~~r....~~~~|..f.TT
        TTT..f..::..~~*~~~~~~~~~~~~~~.....TT
        TT......::..~~~~~~~~~~~*~~~~...c..TT
        TT..c...::...|~~~~~~~~~~~~~.......TT
        TT......:::....n..|...........o..TTT
        TTT.o....::::::::::::::::::......TTT
        TTT...b...:::........r..........TTTT
        TTTT.bb....::...a.......f....TTTTTTT
        TTTTTTTTTT.::.TTTTTTTTTTTTTTTTTTTTTT
        TTTTTTTTTTT::TTTTTTTTTTTTTTTTTTTTTTT""", {
        "n": talker("Angler", "Not a bite. The King's cinders have scared the fish off.",
                    "They guard his key, out on the island. And something glints on the far "
                    "shore, if you care for a walk."),
        "C": chest("Key", "A sooty key, still warm. The ruins lie to the west."),
        "H": chest("Heart", "A heart of pond amber. You feel sturdier!"),
    }),
    Plan("Old_Ruins", (0, 0), 0, "meadow", """
        TTTTTTTTTTTTTTTTTTTTTTTTTTTT
        TTTTTTTTTT########TTTTTTTTTT
        TTT.......#F_D__F#.......TTT
        TT..a.....#__S___#...a....TT
        TT........###X_###........TT
        TT..##..I__________I....TTTT
        TT..#...____________.s::::::
        TT..#..._p________q_::::::::
        TT...m..____________:...TTTT
        TT......___#____O___......TT
        TT.##...__O_____#___..c...TT
        TT..#...____________....#.TT
        TT....c.I..__::__..I..###.TT
        TTT.f........::...........TT
        TTT....r.....::...b.b..o.TTT
        TTTTT.....###Y:###.b...TTTTT
        TTTTTTTTTTTTT::TTTTTTTTTTTTT
        TTTTTTTTTTTTT::TTTTTTTTTTTTT""", {
        "S": decal("Stairs"), "D": door("Crypt D", (13, 5), True),
        "p": Mark("Plate", (16, 16)), "q": Mark("Plate", (16, 16)),
        "X": bars("Old_Ruins p", "Old_Ruins q"), "Y": bars("Old_Ruins p", "Old_Ruins q"),
        "s": talker("Sign",
                    "Two stones, two rings. If you get them stuck, walk away and come back."),
    }),
    Plan("Crypt", (4, 0), -1, "crypt", """
        %%%%%%%######%%%%%%%
        %%%%%%%#F_C_#%%%%%%%
        %%%%%%%#____#%%%%%%%
        %########X_########%
        %#F______________F#%
        %#________________#%
        %#__I__________I__#%
        %#_______K________#%
        %#________________#%
        %#__I__________I__#%
        %#________________#%
        %#Fb____________bF#%
        %########G_########%
        %%%%%#F______F#%%%%%
        %%%%%#b______b#%%%%%
        %%%%%#bb____bb#%%%%%
        %%%%%####__####%%%%%
        %%%%%%%%#D_#%%%%%%%%""", {
        "D": door("Old_Ruins D", (9, 15), True), "K": Mark("King", (28, 18), wide=True),
        "X": bars("Crypt K"),
        "C": chest("Clapper",
                   "The clapper of the Rainbell! Fernhollow is just south of the ruins."),
    }),
]
