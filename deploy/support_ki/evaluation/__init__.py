"""Compares agent configurations on the user's questions: the `eval` command."""
