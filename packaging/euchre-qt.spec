# PyInstaller's specification for all three systems. Run it through build.py.
import re
import sys
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from euchre_qt import __version__
from net.discovery.mdns import SERVICE_TYPE

sys.path.append(SPECPATH)
from notices import write_notices

PACKAGING_DIR = Path(SPECPATH)
ROOT = PACKAGING_DIR.parent
ICON = str(PACKAGING_DIR / "icons" / ("euchre-qt.icns" if sys.platform == "darwin" else "euchre-qt.ico"))
OLDEST_MACOS = "14.4"  # Qt's

# Qt6Svg stays: on GNOME Wayland, the plugin that draws the title bar links it.
UNUSED_QT = re.compile(
    r"Qt6?(Network|OpenGL|Pdf|Qml|Quick|VirtualKeyboard|EglFS|EglFs|WlShell)|opengl32sw"
    r"|[/\\](translations|imageformats|iconengines|generic|tls|networkinformation|egldeviceintegrations"
    r"|xcbglintegrations|wayland-graphics-integration-client)[/\\]"
    r"|q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|gtk3)|wl-shell"
)
# Windows 10 uses its own C runtime, whatever an app bundles.
WINDOWS_SYSTEM_LIBRARIES = re.compile(r"api-ms-win-|ucrtbase")
# Of the Linux build machine's libraries, only what Python links and what desktops often lack. The rest
# (graphics, fonts, D-Bus, the C++ runtime) must be the user's own, to match their drivers and themes.
BUNDLED_ON_LINUX = re.compile(
    r"lib(python|ssl|crypto|sqlite3|ffi|z\.|zstd|bz2|lzma|uuid|xkbcommon"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)


def should_bundle(entry):
    name, source, _ = entry
    is_system_library = sys.platform == "linux" and source.startswith(("/lib", "/usr/lib")) and "python" not in source
    if UNUSED_QT.search(name) or WINDOWS_SYSTEM_LIBRARIES.match(name):
        return False
    return not is_system_library or BUNDLED_ON_LINUX.match(name)


def build_version_info(name):
    """Return the version resource. The firewall prompt and Task Manager display its description."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    strings = {
        "FileDescription": "Euchre",
        "FileVersion": __version__,
        "LegalCopyright": "MIT licence",
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Euchre",
        "ProductVersion": __version__,
    }
    english_unicode = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([english_unicode]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])],
    )


analysis = Analysis(
    [str(PACKAGING_DIR / "entry.py")],
    pathex=[str(ROOT)],
    datas=[
        *collect_data_files("resources"),
        *copy_metadata("wakepy"),
    ],
    # Commands and bots are imported by name, and zeroconf's compiled modules hide their imports.
    hiddenimports=[
        "resources",
        "_cffi_backend",
        *collect_submodules("engine.bots"),
        *collect_submodules("euchre_qt.cli"),
        *collect_submodules("zeroconf"),
    ],
    excludes=["tkinter", "unittest", "pydoc", "readline", "setuptools", "yaml", "rich", "PySide6.QtNetwork"],
    module_collection_mode={"zeroconf": "py"},  # LGPL: it stays replaceable
)
modules = PYZ(analysis.pure)
files = list(filter(should_bundle, [*analysis.binaries, *analysis.datas]))
sources = [source for _, source, kind in [*files, *analysis.pure] if kind != "SYMLINK" and source != "-"]
# PyInstaller's own loader is in every program.
write_notices(map(Path, [*sources, PyInstaller.__file__]), Path(workpath, "notices"))


def build_executable(name, **options):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":  # an executable is either windowed or has a console, so build both
    executables = [
        build_executable("Euchre", console=False, icon=ICON, version=build_version_info("Euchre")),
        build_executable("euchre-qt", console=True, icon=ICON, version=build_version_info("euchre-qt")),
    ]
elif sys.platform == "darwin":
    executables = [build_executable("euchre-qt", console=False, icon=ICON)]
else:
    executables = [build_executable("euchre-qt.bin")]  # started by linux/euchre-qt
app_directory = COLLECT(*executables, files, name="euchre-qt")

if sys.platform == "darwin":
    GAME_TYPE = "org.euchre-qt.egn"
    BUNDLE(
        app_directory,
        name="Euchre.app",
        icon=ICON,
        bundle_identifier="org.euchre-qt.euchre",
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": OLDEST_MACOS,
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "Euchre finds and hosts card tables on your home network.",
            "NSBonjourServices": [SERVICE_TYPE.removesuffix(".local.")],
            "CFBundleURLTypes": [{"CFBundleURLName": "Euchre invite", "CFBundleURLSchemes": ["euchre"]}],
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "Euchre game", "CFBundleTypeRole": "Viewer", "LSItemContentTypes": [GAME_TYPE]}
            ],
            "UTImportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": GAME_TYPE,
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["egn"]},
                }
            ],
        },
    )
