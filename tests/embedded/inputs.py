"""A mouse, fingers, a remote, a gamepad and a keyboard."""

import time

from device import PANEL, SEEDED, WHITE, Device, Workbench
from screens import CARD_BACK, CARD_FACE, Place, wait_for
from uinput import KEY, TOUCHING, Gamepad, Remote, Touchpad, TouchScreen, Xbox360Pad

# The buttons above the board have the colour of a page too, but cover only half as much as this.
MENU_PIXELS = 45_000


def win_with_a_mouse(device: Device, safe: list[Place]) -> None:
    cards, machine = device.start_afresh(*SEEDED), device.machine
    for x, y in (30, 200), (60, 400):
        machine.point_at((x, y))
        wait_for("the mouse pointer", lambda: machine.look().at(x + 3, y + 9) == WHITE)  # noqa: B023
    assert machine.look().at(33, 209) != WHITE, "the pointer leaves a trail"
    for place in safe:
        if machine.look().at(*cards.point(*place)) == CARD_BACK:
            machine.click(cards.point(*place))
    wait_for("the result", lambda: machine.look().at(16, 450) == PANEL and device.count(CARD_BACK) == 0)
    wait_for("the record", lambda: [game["won"] for game in device.records()] == [True])
    device.settle()
    device.passed("won", "a seeded game is won on DRM with a mouse, and recorded")


def use_fingers(device: Device, screen: TouchScreen, bomb: Place) -> None:
    cards = device.start_afresh(*SEEDED)
    screen.trace([[cards.point(0, 0)]] * 2, seconds=0.02, palm=True)
    screen.tap(cards.point(4, 4))
    device.expect_moves("t40")
    device.settle()
    screen.tap(cards.point(*bomb), seconds=1.5)
    device.expect_moves(f"t40 f{bomb[0] * 9 + bomb[1]}")
    wait_for("the flag", device.flag_pixels)
    device.passed("touch", "a palm does nothing, a tap turns a card over and a long press flags one")

    cards = device.start_afresh("--level", "expert")
    screen.stroke([((350, 260), (280, 260)), ((450, 260), (520, 260))])
    device.settle()
    zoomed = device.cards()
    assert zoomed.pitch > cards.pitch * 1.5, f"a pinch took {cards} to {zoomed}"
    screen.stroke([((400, 260), (400 - zoomed.pitch * 5 // 2, 260))])
    device.settle()
    shift = (zoomed.left - device.cards().left) % zoomed.pitch
    assert abs(shift - zoomed.pitch / 2) <= 2, f"a drag of two and a half cards left them {shift} px along"
    assert device.count(CARD_FACE) == 0 and device.flag_pixels() == 0, "a gesture made a move"
    device.passed("pinch", "a pinch zooms and a drag pans, and neither makes a move")


def forgive_a_panel(device: Device, screen: TouchScreen, bomb: Place) -> None:
    cards = device.start_afresh(*SEEDED)
    x, y = cards.point(4, 4)
    screen.trace([[(x, y)], [(x + 14, y)], [(x - 14, y + 14)], [(x, y - 14)]], seconds=0.03)
    device.expect_moves("t40")
    cards = device.start_afresh(*SEEDED)
    screen.play([(0, screen.at(1, (20, 240)))])
    time.sleep(1)
    for place, seconds in ((4, 4), 0.01), (bomb, 1.5):
        screen.play([(0, screen.at(0, cards.point(*place))), (seconds, screen.lifted(0))])
        device.settle()
    screen.play([(0, [*screen.lifted(1), (KEY, TOUCHING, 0)])])
    device.expect_moves(f"t40 f{bomb[0] * 9 + bomb[1]}")
    device.passed("resting", "neither 14 px of jitter nor a contact resting beside the board drops a tap")


def rotate_and_scale(device: Device, screen: TouchScreen) -> None:
    for rotation in (90, 180, 270):
        cards = device.start_afresh(*SEEDED, rotation=rotation)
        screen.tap(cards.point(7, 1), seconds=1.5)
        device.machine.click(cards.point(8, 2), "right")
        screen.tap(cards.point(1, 6))
        device.expect_moves("f64 f74 t15")
        device.settle()
        device.passed(f"rotated-{rotation}", f"rotated by {rotation}, a click and a tap land on their cards")
    cards = device.start_afresh("--scale", "1.5")
    assert cards.pitch >= 66, f"cards did not grow with the scale: {cards}"
    screen.tap(cards.point(0, 3))
    device.expect_moves("t3")
    device.settle()
    device.passed("scaled", "at a scale of 1.5 the cards are larger, and a tap lands on its card")


def use_a_remote(device: Device) -> None:
    device.start_afresh(*SEEDED)
    remote = Remote(device.machine)
    for key in remote.UP, remote.LEFT:
        remote.press(key, seconds=2)
    remote.press(remote.OK, seconds=1.5)
    remote.press(remote.RIGHT, remote.BACK)
    wait_for("the menu", lambda: device.count(PANEL) > MENU_PIXELS)
    device.passed("remote-menu", "Back opens the menu")
    remote.press(remote.OK, remote.RIGHT, remote.DOWN, remote.DOWN)
    # Just after a page has closed, OK is taken for the second half of a double press.
    device.settle()
    remote.press(remote.SELECT)
    device.expect_moves("f0 f1 t20")
    device.settle()
    for _ in ("show", "follow"):
        remote.press(remote.MENU, remote.RIGHT, remote.OK)
        device.settle()
    assert len(device.saved_game().moves) > 3, "the hint made no move"
    device.passed("remote", "a remote's keys repeat, and turn cards, flag them and follow a hint")


def use_a_gamepad(device: Device) -> None:
    device.start_afresh(*SEEDED)
    pad = Gamepad(device.machine)
    pad.push(pad.PAD_X, 1)
    pad.push(pad.PAD_Y, -1)
    pad.press(pad.WEST)
    pad.push(pad.STICK_X, -99)
    pad.push(pad.STICK_Y, 99)
    pad.press(pad.SOUTH)
    device.expect_moves("f32 t40")
    pad.press(pad.START)
    wait_for("the menu", lambda: device.count(PANEL) > MENU_PIXELS)
    device.passed("gamepad", "a gamepad that is plugged in plays with its pad, stick and buttons")

    device.start_afresh(*SEEDED)
    xbox = Xbox360Pad(device.machine)
    pad.push(pad.PAD_X, 1)
    xbox.press(xbox.X)
    pad.push(pad.PAD_X, -1)
    xbox.press(pad.SOUTH)
    device.expect_moves("f41 t40")
    device.passed("xbox", "an Xbox 360 pad flags with its left button")


def use_a_touchpad(device: Device) -> None:
    device.start_afresh(*SEEDED)
    pad = Touchpad(device.machine)
    device.machine.press("f1")
    device.machine.point_at((400, 240))
    device.settle()
    before = device.machine.look().pixels
    pad.scroll_down()
    wait_for(
        "the help scroll",
        lambda: (
            sum(was != now for was, now in zip(before, device.machine.look().pixels, strict=True)) > 10_000
        ),
    )
    device.passed("touchpad", "two fingers on a touchpad scroll a page")


def use_layouts(device: Device) -> None:
    # Dvorak has its F where a US keyboard has Y.
    for variable, key in ("XKB_DEFAULT_VARIANT=dvorak", "y"), ("XKB_CONFIG_ROOT=/nowhere", "f"):
        assert "xkb-data" not in device.journal()
        device.start_afresh(*SEEDED, variables=("XKB_DEFAULT_LAYOUT=us", variable))
        for pressed in "right", key, "left", "spc":
            device.machine.press(pressed)
        device.expect_moves("f41 t40")
    assert "install xkb-data" in device.journal()
    device.passed("no-xkb", "a keyboard follows its layout, and missing XKB data is a message")


def check(bench: Workbench) -> None:
    safe, bombs = bench.board(SEEDED)
    with bench.boot() as device:
        device.wait_until_ready()
        screen = TouchScreen(device.machine)
        win_with_a_mouse(device, safe)
        use_fingers(device, screen, bombs[0])
        forgive_a_panel(device, screen, bombs[0])
        rotate_and_scale(device, screen)
        use_a_remote(device)
        use_a_gamepad(device)
        use_a_touchpad(device)
        use_layouts(device)
