"""The few words that the page's scripts put together. They fill in each `{}`."""

PHRASES = {
    "why": "Why?",
    "whyTitle": "Why #{}",
    "entry": "Entry {}",
    "dice": "Dice: {}",
    "absent": "Entry #{} is not on this page.",
    "true": "yes",
    "false": "no",
    "play": "Play",
    "pause": "Pause",
    # The table
    "of": "{} of {}",
    "chart": "Chart of {}",
    "target": "Target",
    "tension": "Tension",
    "sway": "Sway",
    "trouble": "Trouble",
    "wins": "wins",
    "up": "up",
    "next": "next",
    "acted": "acted",
    "follow": "Follow the story of {}",
    "following": "Following \u2068{}\u2069",
    # Finding
    "goTo": "Go to entry {}",
    "found": "Entries: {}, the latest first",
    "foundSoFar": "Entries: {} so far, the latest first",
    "noMatch": "No entry matches",
    "noLandmarks": "There has been no session or dispute yet.",
    # A live page
    "live": "Live",
    "behind": "To now",
    "offline": "Offline",
    "disconnected": "Not connected, so this may be out of date. Trying again…",
    "unanswered": "The referee’s computer did not answer.",
    "unsent": "That was not sent: the referee’s computer did not answer.",
}
