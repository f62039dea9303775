"""The WhatsApp Cloud API: numbers, what Meta delivers, and what is sent back."""
