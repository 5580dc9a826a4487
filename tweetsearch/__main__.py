from tweetsearch.cli import main

main()
