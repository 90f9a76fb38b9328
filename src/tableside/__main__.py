from tableside.cli import main

main()
