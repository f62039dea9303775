"""The pure decision on a turn, and the wording of its reply."""
