"""A small team's tracker for a booking app. Issues and users are numbered in the order given."""

# login: (password, name, phone, roles). Roundup's own `admin` and `anonymous` come before them.
USERS = {
    "ines": ("maple-Canyon-71", "Ines Duarte", "555-0117", "Admin"),
    "tom": ("quiet-Lantern-38", "Tom Becker", "555-0164", "User"),
    "yuki": ("amber-Tide-52", "Yuki Mori", "555-0189", "User"),
    "tomasz": ("cedar-Pond-90", "Tomasz Wilk", "555-0133", "User"),
}
KEYWORDS = ["billing", "mobile", "email", "calendar", "performance"]
# title, priority, status, assignee, keyword, first message
ISSUES = [
    ("Login page times out on Safari", "urgent", "in-progress", "tom", "", "Seen on Safari 17.2 after a long idle."),
    ("Login button misaligned on tablets", "bug", "unread", "", "mobile", "It overlaps the footer in landscape."),
    ("Invoice PDF shows the wrong VAT", "critical", "in-progress", "yuki", "billing", "It prints 19% instead of 21%."),
    ("Invoice emails are sent twice", "bug", "chatting", "tomasz", "email", "Two copies arrive a minute apart."),
    ("Add dark mode", "wish", "deferred", "", "", "Several night-shift customers have asked."),
    ("Export bookings to CSV", "feature", "unread", "", "", "Accounts want a monthly export."),
    ("Calendar skips a day at clock change", "bug", "testing", "tom", "calendar", "The fix is on staging."),
    ("Search is slow with many bookings", "bug", "chatting", "yuki", "performance", "It takes 12 seconds."),
    ("Password reset link expires too early", "bug", "resolved", "ines", "email", "It lasted five minutes."),
    ("App crashes when uploading a photo", "urgent", "need-eg", "tomasz", "mobile", "The log shows error code E4417."),
    ("Refunds missing from the monthly report", "bug", "unread", "", "billing", "October is 340 euros off."),
    ("Reminder texts in Spanish", "feature", "unread", "ines", "", "Needed for the Valencia launch."),
    ("Typo on the pricing page", "bug", "chatting", "tom", "", "It says anual."),
    ("Sync with Outlook calendars", "feature", "deferred", "", "calendar", "Waiting for API access."),
]
