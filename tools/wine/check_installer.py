"""Install the Windows app under Wine, use it, upgrade it and uninstall it.

Run: tools/wine/run check
Screenshots of each window are saved in build/installer-check, for manual inspection.
"""

import getpass
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from euchre_qt import __version__
from tools.lan import PROGRAM_COMMAND, ProgramProcess, VirtualLan
from tools.wine import windows_pc as windows
from tools.wine.windows_pc import Window, to_linux_path, wait_for

ROOT = Path(__file__).resolve().parents[2]
INSTALLER = ROOT / "dist" / f"euchre-qt-{__version__}-windows-amd64.exe"
SCREENSHOT_DIRECTORY = ROOT / "build" / "installer-check"

APP_DIRECTORY = r"C:\Program Files\euchre-qt"
COMMAND = rf"{APP_DIRECTORY}\euchre-qt.exe"
DATA_DIRECTORY = rf"C:\users\{getpass.getuser()}\AppData\Local\euchre-qt"
SHORTCUTS = (
    r"C:\users\Public\Desktop\Euchre.lnk",
    r"C:\ProgramData\Microsoft\Windows\Start Menu\Programs\Euchre.lnk",
)
APPS_KEY = r"HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall\euchre-qt"
REGISTRY_KEYS = (APPS_KEY, r"HKCR\.egn", r"HKCR\EuchreQt.Game", r"HKCR\euchre")
WINDOWS_PC = 1
LINUX_PC = 2
PHONE = 3
UNATTENDED_OPTIONS = ("--autoplay", "normal", "--pace", "instant", "--games", "1", "--json")


def close_game(window: Window) -> None:
    window.press_keys("alt+F4")
    wait_for("the game to close", lambda: not windows.find_command_line("Euchre.exe"))


def list_stored_games() -> list[object]:
    return list(json.loads(windows.check_output(COMMAND, "history", "--json")))


def check_installer_rejects_old_windows() -> None:
    windows.check_output("winecfg", "-v", "win81")
    with subprocess.Popen(["wine", INSTALLER]) as setup:
        refusal = Window("^Euchre Setup")
        refusal.save_screenshot(SCREENSHOT_DIRECTORY / "too-old.png")
        refusal.press_keys("Return")
    assert setup.returncode == 2
    assert not to_linux_path(APP_DIRECTORY).exists()
    windows.check_output("winecfg", "-v", "win10")


def check_installer_starts_game() -> None:
    with subprocess.Popen(["wine", INSTALLER]) as setup:
        wizard = Window("^Euchre Setup")
        wizard.save_screenshot(SCREENSHOT_DIRECTORY / "welcome.png")
        wizard.press_keys("Return")
        wizard.save_screenshot(SCREENSHOT_DIRECTORY / "installing.png")
        wait_for(
            "the installation",
            lambda: "EstimatedSize" in windows.run_program("reg", "query", APPS_KEY).stdout,
        )
        wizard.save_screenshot(SCREENSHOT_DIRECTORY / "finish.png")
        wizard.press_keys("Return")
    assert setup.returncode == 0
    game = Window("^Euchre$")
    game.save_screenshot(SCREENSHOT_DIRECTORY / "first-start.png")
    close_game(game)
    assert all(to_linux_path(shortcut).exists() for shortcut in SHORTCUTS)
    assert __version__ in windows.check_output("reg", "query", APPS_KEY, "/v", "DisplayVersion")
    assert "| unknown |" not in to_linux_path(rf"{APP_DIRECTORY}\NOTICES.txt").read_text("utf-8")


def check_host_serves_linux_guest_and_browser(lan: VirtualLan, linux_data: str) -> None:
    table_options = ("--name", "Windows ♠", "--pin", "1234", "--level", "hard", "--rule", "target=5")
    guest_options = ("--phones", "--wait-for", "2")
    host = ProgramProcess(
        ["wine", COMMAND, "host", *table_options, *guest_options, "--player", "Ann", *UNATTENDED_OPTIONS]
    )
    url = host.expect_event("phones")["url"]
    Window("Euchre").save_screenshot(SCREENSHOT_DIRECTORY / "lobby.png")
    join_arguments = ("join", "Windows ♠", "--pin", "1234", "--headless", "--data-dir", linux_data)
    guest = lan.start_program(LINUX_PC, [*PROGRAM_COMMAND, *join_arguments, *UNATTENDED_OPTIONS])
    guest.expect_event("seated")
    browser = lan.start_program(PHONE, [sys.executable, "-m", "tools.browsers", url, "--name", "Bea"])
    score = guest.expect_event("game_over")["score"]
    played = browser.expect_event("played")
    assert played["taps"]
    assert sorted(played["score"]) == sorted(score)
    assert host.expect_event("game_over")["score"] == score
    for program in (host, guest, browser):
        program.wait_for_exit()


def check_game_file_opens_on_double_click() -> None:
    file = rf"C:\users\{getpass.getuser()}\Documents\Zoë's game.egn"
    windows.check_output(COMMAND, "export", "1", file)
    windows.open_with_shell(file)
    game = Window("Euchre")
    game.save_screenshot(SCREENSHOT_DIRECTORY / "game-file.png")
    assert file in " ".join(windows.find_command_line("Euchre.exe") or [])
    close_game(game)


def check_invite_link_joins_table(lan: VirtualLan, linux_data: str) -> None:
    def count_open_seats() -> int:
        [table] = lan.start_program(
            LINUX_PC, [*PROGRAM_COMMAND, "tables", "--json", "--data-dir", linux_data]
        ).wait_for_exit()[0]
        return int(table["open_seats"])

    host = lan.start_program(
        LINUX_PC, [*PROGRAM_COMMAND, "host", "--headless", "--json", "--data-dir", linux_data]
    )
    link = host.expect_event("invite")["link"]
    before = count_open_seats()
    windows.open_with_shell(link)
    game = Window("Euchre")
    game.save_screenshot(SCREENSHOT_DIRECTORY / "invite-name.png")
    game.press_keys("A", "n", "n", "Return")
    wait_for("the seat to be taken", lambda: count_open_seats() == before - 1)
    game.save_screenshot(SCREENSHOT_DIRECTORY / "invite.png")
    close_game(game)
    host.kill()


def check_startup_failure_is_shown() -> None:
    windows.open_with_shell(rf"{APP_DIRECTORY}\Euchre.exe", "replay", "absent.egn", "--json")
    box = Window("^Euchre$")
    box.save_screenshot(SCREENSHOT_DIRECTORY / "failure.png")
    close_game(box)


def check_upgrade_requires_closed_game() -> None:
    games = list_stored_games()
    stale = to_linux_path(rf"{APP_DIRECTORY}\_internal\from-the-last-version.pyd")
    stale.touch()
    windows.open_with_shell(rf"{APP_DIRECTORY}\Euchre.exe")
    game = Window("^Euchre$")
    assert windows.run_program(INSTALLER, "/S").returncode == 2
    assert stale.exists()
    close_game(game)
    upgrade = windows.run_program(INSTALLER, "/S")
    assert upgrade.returncode == 0
    assert not stale.exists()
    assert list_stored_games() == games
    rules = [line for line in upgrade.stderr.splitlines() if "remoteip=localsubnet" in line]
    assert len(rules) == 2, upgrade.stderr


def check_uninstall_preserves_data() -> None:
    def read_saved_files() -> dict[Path, bytes]:
        return {
            file: file.read_bytes() for file in to_linux_path(DATA_DIRECTORY).rglob("*") if file.is_file()
        }

    assert list_stored_games()
    log_text = "".join(path.read_text("utf-8") for path in to_linux_path(DATA_DIRECTORY).glob("errors.log"))
    assert " ERROR " not in log_text, log_text
    before = read_saved_files()
    windows.open_with_shell(rf"{APP_DIRECTORY}\Uninstall.exe")
    wizard = Window("^Euchre Uninstall")
    wizard.save_screenshot(SCREENSHOT_DIRECTORY / "uninstall.png")
    wizard.press_keys("Return")
    wait_for("the removal", lambda: not any(map(windows.has_registry_key, REGISTRY_KEYS)))
    assert not any(to_linux_path(path).exists() for path in (APP_DIRECTORY, *SHORTCUTS))
    assert before
    assert read_saved_files() == before


def run_check(check_function: Callable[..., None], *arguments: object) -> None:
    check_function(*arguments)
    print("ok:", check_function.__name__.replace("_", " "), flush=True)


def main() -> None:
    if not INSTALLER.exists():
        sys.exit("Build the installer first: tools/wine/run package")
    shutil.rmtree(SCREENSHOT_DIRECTORY, ignore_errors=True)
    SCREENSHOT_DIRECTORY.mkdir(parents=True)
    with VirtualLan() as lan, tempfile.TemporaryDirectory() as linux_data:
        windows.attach_to_lan(lan, WINDOWS_PC)
        lan.add_pc(LINUX_PC)
        lan.add_pc(PHONE)
        run_check(check_installer_rejects_old_windows)
        run_check(check_installer_starts_game)
        run_check(check_host_serves_linux_guest_and_browser, lan, linux_data)
        run_check(check_game_file_opens_on_double_click)
        run_check(check_invite_link_joins_table, lan, linux_data)
        run_check(check_startup_failure_is_shown)
        run_check(check_upgrade_requires_closed_game)
        run_check(check_uninstall_preserves_data)


if __name__ == "__main__":
    main()
