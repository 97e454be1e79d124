"""Every size, rotation and kind of display."""

import time

from device import SEEDED, WIDTH, Device, Workbench
from machine import PATIENCE, Hardware
from screens import CARD_BACK, CARD_FACE, Cards, Picture, find_cards, wait_for
from tearing import torn_frames

SIZES = [(320, 240), (480, 272), (720, 720), (800, 480), (854, 480), (1920, 1080)]
FRAMEBUFFER = ("SLINT_BACKEND_LINUXFB=1",)


def assert_square(picture: Picture, cards: Cards) -> None:
    """Shear, or a stale strip, would make one card's back differ from another's."""

    def backs(row: int, col: int) -> list[bool]:
        left, top, side = (
            cards.left + col * cards.pitch,
            cards.top + row * cards.pitch,
            range(cards.pitch - 4),
        )
        return [picture.at(left + x, top + y) == CARD_BACK for x in side for y in side]

    last = max(index for index, pixel in enumerate(picture.pixels) if pixel == CARD_BACK)
    rows, cols = (
        (end - start) // cards.pitch + 1
        for start, end in zip((cards.top, cards.left), divmod(last, picture.width), strict=True)
    )
    first = backs(0, 0)
    assert min(rows, cols) >= 2 and sum(first) > len(first) / 4, (rows, cols, cards)
    assert all(backs(row, col) == first for row in range(rows) for col in range(cols)), "the cards differ"
    assert picture.pixels[0] == picture.pixels[-1] != 0, "a corner is not drawn"


def turn_a_card(device: Device, cards: Cards) -> None:
    point = cards.point(0, 1)
    device.machine.click((point[0] + 8, point[1]))
    device.expect_moves("t1")
    wait_for("the card turn", lambda: device.machine.look().at(*point) != CARD_BACK)


def in_each_rotation(device: Device, name: str, variables: tuple[str, ...] = ()) -> None:
    device.wait_until_ready()
    assert device.unit("NRestarts") == "0", "the first start failed"
    for rotation in (0, 90, 180, 270):
        device.restart("--seed", "7", rotation=rotation, variables=variables)
        cards = find_cards(device.machine.look, 30, PATIENCE, rest=1)
        assert_square(device.machine.look(), cards)
        turn_a_card(device, cards)
        time.sleep(1)
        device.passed(f"{name}-{rotation}", f"{name}, rotated by {rotation}: square, and a click lands")


def in_sixteen_bits(device: Device) -> None:
    def nearly(colour: int) -> int:
        return colour & 0xF8FCF8

    def look() -> Picture:
        picture = device.machine.look()
        known = {nearly(colour): colour for colour in (CARD_BACK, CARD_FACE)}
        return Picture(picture.width, [known.get(nearly(pixel), pixel) for pixel in picture.pixels])

    device.wait_until_ready()
    assert device.machine.run("cat /sys/class/graphics/fb0/bits_per_pixel") == "16"
    for name, variables in ("drm", ()), ("framebuffer", FRAMEBUFFER):
        device.restart(variables=variables)
        cards = find_cards(look, 30, PATIENCE, rest=1)
        assert_square(look(), cards)
        assert device.count(CARD_BACK) == 0, "the display has more than 16 bits"
        turn_a_card(device, cards)
        wait_for("a card's face", lambda: CARD_FACE in look().pixels)
        device.passed(f"rgb565-{name}", f"RGB565 is right on {name}")


def wait_for_a_display(device: Device) -> None:
    wait_for("why it waits", lambda: "no display was found" in device.unit("StatusText"), PATIENCE)
    process = device.unit("MainPID")
    device.machine.run("sleep 22")
    assert device.unit("ActiveState") == "active", "systemd would time the start out"
    device.machine.run("modprobe bochs")
    device.cards()
    assert (device.unit("MainPID"), device.unit("ActiveState")) == (process, "active")
    device.passed("late", "it waits for a display whose driver is loaded late")

    card = device.machine.run("basename $(readlink /sys/class/drm/card0/device)")
    device.machine.run(f"cd /sys/bus/pci/drivers/bochs-drm; echo {card} > unbind; echo {card} > bind; cd /")
    device.cards()
    assert device.unit("MainPID") == process
    device.passed("replaced", "it comes back on a display that takes another's place")


def follow_the_cable(device: Device) -> None:
    def plug(card: int, state: str) -> None:
        machine.run(f"echo {state} | tee /sys/class/drm/card{card}-*/status")

    machine = device.machine
    device.wait_until_ready()
    plug(1, "off")
    machine.click(device.start_afresh(*SEEDED).point(4, 4))
    device.expect_moves("t40")
    process = device.unit("MainPID")
    plug(0, "off")
    wait_for("why it waits", lambda: "no display was found" in device.unit("StatusText"))
    plug(1, "on")
    machine.display, machine.width, machine.height = {"device": "second"}, 640, 400
    wait_for("the other display", lambda: device.unit("StatusText") == "On the display")
    assert device.count(CARD_FACE) == 0, "the game was not paused"
    machine.press("p")
    wait_for("the same game", lambda: device.count(CARD_FACE) and device.count(CARD_BACK))
    assert device.unit("MainPID") == process and device.count(0) < 200, "part of it is black"
    device.passed("moved", "it pauses when it is unplugged, and goes on at another connector's size")
    machine.display, (machine.width, machine.height) = {}, Hardware().size
    plug(0, "on")
    plug(1, "off")


def flip_whole_frames(device: Device) -> None:
    device.machine.click(device.start_afresh(*SEEDED).point(4, 4))
    device.settle()
    # Each tick of the clock shows the other buffer.
    below_the_clock = set[bytes]()
    for _ in range(6):
        below_the_clock.add(device.machine.dump()[3 * 70 * WIDTH :])
        time.sleep(0.5)
    assert len(below_the_clock) == 1, "one buffer missed a change"
    device.set_kiosk("animation = 'off'")
    device.start_afresh(*SEEDED)
    torn = torn_frames(device.machine, 250)
    assert torn == 0, f"{torn} of 250 dumps are torn"
    # The framebuffer has one buffer, which shows that tearing can be seen. Only about one dump in a hundred catches it.
    device.start_afresh(*SEEDED, variables=FRAMEBUFFER)
    assert any(torn_frames(device.machine, 150) for _ in range(10)), "the framebuffer never tore"
    device.set_kiosk()
    device.passed("tearing", "none of 250 dumps is torn, although the framebuffer tears")


def stand_upright(device: Device) -> None:
    device.wait_until_ready()
    device.restart("--seed", "7")
    device.machine.rotation = 90
    turn_a_card(device, device.cards())
    device.passed("orientation", "a panel that is mounted on its side needs no --rotate")


def follow_the_variables(device: Device) -> None:
    def said(variable: str) -> str:
        return device.machine.run(f"{variable} timeout 9 flipmine --data-dir /tmp/game 2>&1")

    device.machine.run("systemctl stop flipmine")
    output = said("SLINT_DRM_OUTPUT=list").split()[-1]
    assert output.startswith("Virtual-") and f"choose from {output}" in said("SLINT_DRM_OUTPUT=HDMI-A-9")
    mode = next(line.split()[0] for line in said("SLINT_DRM_MODE=list").splitlines() if "640x480" in line)
    variables = (
        f"SLINT_DRM_OUTPUT={output}",
        f"SLINT_DRM_MODE={mode}",
        "SLINT_KMS_ROTATION=180",
        "SLINT_SCALE_FACTOR=1.5",
    )
    device.restart(variables=variables)
    width, device.machine.width, device.machine.rotation = device.machine.width, 640, 180
    cards = device.cards()
    assert cards.pitch >= 66, cards
    turn_a_card(device, cards)
    device.passed("variables", "the variables choose the output, the mode, the rotation and the scale")
    device.machine.width = width


def keep_the_console_off(device: Device) -> None:
    device.start_afresh(*SEEDED, variables=FRAMEBUFFER)
    assert "/dev/fb0" in device.machine.run(f"cat /proc/{device.unit('MainPID')}/maps")
    before = device.machine.look()
    device.machine.run("seq 100 > /dev/tty1")
    device.settle()
    assert device.machine.look() == before, "the console printed over the game"
    device.machine.run("systemctl stop flipmine; seq 100 > /dev/tty1")
    wait_for("the console come back", lambda: device.count(CARD_BACK) == 0)
    device.passed("console", "the console stays off the framebuffer until the game ends")


def check(bench: Workbench) -> None:
    for size in SIZES:
        with bench.boot(Hardware(size)) as device:
            in_each_rotation(device, "{}x{}".format(*size))
    # This card shows only what it is told has changed, as a panel on SPI does.
    with bench.boot(Hardware((480, 272), "virtio-gpu-pci")) as device:
        in_each_rotation(device, "virtio")
        in_each_rotation(device, "framebuffer", FRAMEBUFFER)


def check_kinds(bench: Workbench) -> None:
    with bench.boot(Hardware((1024, 768), "cirrus-vga")) as device:
        in_sixteen_bits(device)
    with bench.boot(Hardware(kernel_options="modprobe.blacklist=bochs")) as device:
        wait_for_a_display(device)
        follow_the_variables(device)
        keep_the_console_off(device)
    second = "bochs-display,id=second,xres=640,yres=400"
    with bench.boot(Hardware(more_devices=(second,))) as device:
        follow_the_cable(device)
        flip_whole_frames(device)
    with bench.boot(Hardware(kernel_options="video=Virtual-1:panel_orientation=right_side_up")) as device:
        stand_upright(device)
