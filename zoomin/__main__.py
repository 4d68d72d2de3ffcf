"""`python -m zoomin` is the `zoomin` command."""

import sys

from zoomin.cli import main

if __name__ == "__main__":
    sys.exit(main())
