from jevelin.cli import main

main()
