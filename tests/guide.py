"""An answer with all that a help page holds: steps, code, a table and a link."""

from core.accounts.access import SYSTEM
from core.knowledge.entries import Entry, import_entries

GUIDE = Entry(
    id="scanner",
    question="How do I set up the door scanner?",
    answer="""The scanner needs a device token, which only an owner can make.

1. Open **Devices** in the organizer's settings, and choose a name that tells your doors apart.
2. Run this on the scanner:
   ```sh
   scanner pair --token TOKEN \\
     --door <main>
   ```
3. Scan a test ticket, as https://docs.acme.example/testing describes.

| Light | Meaning | What to do |
|---|---|---|
| Green | The ticket is valid | Let them in |
| Red | It was used before | Check `scans.log` |

• A scanner works offline for a day, and catches up once it has a connection again.
• Tokens do not expire.""",
    source="guides/scanner.md",
    link="https://docs.acme.example/guides/scanner#set-up",
)


def add_guide(services):
    import_entries(services, SYSTEM, "acme", [GUIDE])
