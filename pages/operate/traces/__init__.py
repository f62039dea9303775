"""Why a turn or a research run went as it did, and where its time went."""
