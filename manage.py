#!/usr/bin/env python
from tweetsearch.cli import main

if __name__ == "__main__":
    main()
