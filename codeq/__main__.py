"""`python -m codeq`."""

import os
import sys

if __name__ == "__main__":
    # Python put the current folder first, where the explored tree's json.py would be imported.
    if not sys.flags.safe_path and os.path.isabs(sys.path[0]):
        del sys.path[0]

    from codeq.cli import main

    main()
