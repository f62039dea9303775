"""What leaves Signalbox by itself: webhooks and email."""
