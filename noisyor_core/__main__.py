"""`python -m noisyor_core` is the `noisyor` command."""

from noisyor_core.cli import main

if __name__ == "__main__":
    main()
