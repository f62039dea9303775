"""Why one attempt at a delivery failed."""


class DeliveryError(Exception):
    """Its text goes in the delivery log, so it holds no URL and no secret."""

    def __init__(self, cause: str, *, final: bool = False, wait_seconds: float = 0) -> None:
        super().__init__(cause)
        self.final, self.wait_seconds = final, wait_seconds
