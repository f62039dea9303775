"""dateparser, in an environment of its own: told the language, and to prefer the future."""

import json
import sys
from datetime import datetime

from dateparser.date import DateDataParser


def main() -> None:
    asked = json.load(sys.stdin)
    settings = {
        "RELATIVE_BASE": datetime.fromisoformat(asked["now"]),
        "PREFER_DATES_FROM": "future",
        "RETURN_TIME_AS_PERIOD": True,
    }
    read = []
    for language, phrase in asked["phrases"]:
        found = DateDataParser([language], settings=settings).get_date_data(phrase)
        day = found.date_obj and found.period in {"day", "time"} and f"{found.date_obj:%m-%d}"
        time = day and found.period == "time" and f"{found.date_obj:%H:%M}"
        read.append([day or None, time or None])
    json.dump(read, sys.stdout)


if __name__ == "__main__":
    main()
