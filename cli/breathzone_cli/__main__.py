from breathzone_cli.main import main

main(prog_name="breathzone")
