"""`python -m hairspring.cli` is the `hairspring` command."""

from hairspring.cli.main import main

main()
