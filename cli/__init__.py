"""The `signalbox` command, one module per command group."""
