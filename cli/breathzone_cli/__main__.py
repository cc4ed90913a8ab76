from breathzone_cli.main import main

if __name__ == "__main__":  # The processes that read imported files load this module again.
    main(prog_name="breathzone")
