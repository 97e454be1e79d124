"""Size, memory and CPU."""

import re
import time
from collections.abc import Callable

from device import MEGABYTE, Device, Workbench
from displays import FRAMEBUFFER
from machine import PATIENCE, Hardware
from screens import CARD_BACK, wait_for

EXPERT = ["--level", "expert", "--seed", "7"]
FLAGS = 10


def work(device: Device, action: Callable[[], object], seconds: float) -> tuple[float, float]:
    """Does something, and lets time pass. Returns the game's seconds of CPU, and the machine's seconds."""
    process = device.unit("MainPID")
    spent, began = device.cpu_seconds(process), device.uptime()
    action()
    device.machine.run(f"sleep {seconds}")
    return device.cpu_seconds(process) - spent, device.uptime() - began


def weigh(device: Device, bench: Workbench) -> bool:
    """Returns whether the figures are within their limits."""
    (safe, bombs), cards = bench.board(EXPERT), device.start_afresh(*EXPERT)
    device.settle()
    spent, seconds = work(device, lambda: None, 10)
    device.machine.click(cards.point(*safe[0]))
    device.settle()
    device.machine.press("h")
    device.machine.press("o")
    device.settle()
    device.machine.click(cards.point(*bombs[len(bombs) // 2]))
    wait_for("the loss", lambda: device.count(CARD_BACK) == 0 and device.records(), PATIENCE)
    device.settle()
    peak = int(device.machine.run(f"grep VmHWM /proc/{device.unit('MainPID')}/status").split()[1]) * 1024
    size = bench.binary.stat().st_size
    figures = f"binary {size / MEGABYTE:.2f} MB, peak RSS {peak / MEGABYTE:.1f} MB on Expert"
    device.passed("expert", f"{figures}, CPU {spent / seconds:.2%} at rest")
    return size <= 17 * MEGABYTE and peak <= 26 * MEGABYTE and spent / seconds < 0.01


def cost_of_each(device: Device, bench: Workbench, variables: tuple[str, ...]) -> dict[str, float]:
    """Milliseconds of CPU."""

    def frames() -> int:
        return sum(map(int, re.findall(r"frames per second: (\d+)", device.journal())))

    def flag() -> None:
        for bomb in bombs[:FLAGS]:
            device.machine.click(cards.point(*bomb), "right")
            device.machine.run("sleep 0.6")

    safe, bombs = bench.board(EXPERT)
    cards = device.start_afresh(
        *EXPERT, variables=(*variables, "SLINT_DEBUG_PERFORMANCE=refresh_lazy,console")
    )
    device.machine.run("sleep 2")
    work(device, lambda: device.machine.click(cards.point(*safe[0])), 4)
    ticking, seconds = work(device, lambda: None, 20)
    tick = ticking / seconds
    flagging, seconds = work(device, flag, 2)
    before = frames()
    losing, _ = work(device, lambda: device.machine.click(cards.point(*bombs[len(bombs) // 2])), 6)
    assert device.count(CARD_BACK) == 0, "the game was not lost"
    time.sleep(2)
    drawn = frames() - before
    print(f"embedded: a loss draws {drawn} frames on {'the framebuffer' if variables else 'DRM'}")
    costs = {
        "a clock tick": tick,
        "a flag": (flagging - tick * seconds) / FLAGS,
        "a frame of a wave": losing / drawn,
    }
    return {name: 1000 * cost for name, cost in costs.items()}


def check(bench: Workbench) -> None:
    with bench.boot(Hardware(counts_instructions=True)) as device:
        device.wait_until_ready()
        is_light = weigh(device, bench)
        drm, framebuffer = (cost_of_each(device, bench, variables) for variables in ((), FRAMEBUFFER))
    for name, cost in drm.items():
        ratio = cost / framebuffer[name]
        print(f"embedded: {name} takes {cost:.1f} ms on DRM, {ratio:.2f} times the framebuffer's")
    assert all(cost <= 1.3 * framebuffer[name] for name, cost in drm.items()), "DRM is too costly"
    assert is_light, "the limits are 17 MB on disk, 26 MB in memory and 1% of the CPU at rest"
