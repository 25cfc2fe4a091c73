import sys

from euchre_qt.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
