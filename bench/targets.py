"""How a benchmark says whether its targets hold."""

from typing import NamedTuple


class Check(NamedTuple):
    what: str
    figure: float
    target: str
    holds: bool


def verdict(holds: bool) -> str:
    return "ok" if holds else "MISSED"


def at_least(least: float, what: str, figure: float) -> Check:
    return Check(what, figure, f"at least {least}", figure >= least)


def at_most(most: float, what: str, figure: float) -> Check:
    return Check(what, figure, f"at most {most}", figure <= most)


def report(*checks: Check) -> bool:
    for check in checks:
        print(f"{check.figure:7.2f} {check.what:52} {check.target:14} {verdict(check.holds)}")
    return all(check.holds for check in checks)
