#!/usr/bin/env python3
from srasite.cli import main

if __name__ == "__main__":
    main()
