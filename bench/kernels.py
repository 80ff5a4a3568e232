"""Each kernel at each SIMD level. The one target is that no level is slower than the scalar one."""

from pathlib import Path

from workloads import output


def run(programs: Path, work: Path) -> bool:
    table = output(programs / "kernel_speeds")
    print(table, end="")
    rows = [[float(cell) for cell in line.split()[1:]] for line in table.splitlines()[2:]]
    return all(min(row[1:], default=row[0]) >= row[0] for row in rows)
