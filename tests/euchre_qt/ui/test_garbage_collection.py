import gc
import threading
import weakref

from PySide6.QtCore import QObject

from euchre_qt.ui.garbage_collection import start_garbage_collection_timer


def test_garbage_collection_runs_only_on_gui_thread(qtbot):
    owner = QObject()
    destroyed_on = []
    gc.enable()
    start_garbage_collection_timer(owner)
    unreachable = QObject()
    weakref.finalize(unreachable, lambda: destroyed_on.append(threading.current_thread()))
    cycle = [unreachable]
    cycle.append(cycle)
    del unreachable, cycle
    allocated = []
    allocating_thread = threading.Thread(target=lambda: allocated.extend([] for _ in range(50_000)))
    allocating_thread.start()
    allocating_thread.join()
    assert destroyed_on == []
    qtbot.waitUntil(lambda: destroyed_on == [threading.main_thread()])
