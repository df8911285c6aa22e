from votecount.cli import main

main(prog_name="votecount")
