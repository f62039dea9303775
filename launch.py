"""Entry of the installed `signalbox` command."""

import os
import sys
from pathlib import Path


def main() -> None:
    # Turns run side by side, so idle BLAS threads only spin. Training asks for more by itself.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # As Streamlit does for app.py, so that `core` means this project's wherever it is installed.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from cli.main import run

    run()


if __name__ == "__main__":
    main()
