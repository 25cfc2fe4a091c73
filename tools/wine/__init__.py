"""The Windows build of the program, under Wine.

`run` is the only command. It has `setup.sh` install Windows Python in a cache, and starts everything
through `isolated.sh`, so Wine never sees the real screen or network. `check_installer.py` tests the built
installer end to end, and drives Wine's programs and windows through `windows_pc.py`.
"""
