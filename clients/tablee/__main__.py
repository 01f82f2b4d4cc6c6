"""`python -m tablee`, for when the command is not on the path."""

from tablee.command import main

if __name__ == "__main__":
    main()
