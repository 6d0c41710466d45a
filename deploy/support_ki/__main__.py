from support_ki.cli import main

main()
