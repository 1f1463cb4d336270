"""Limits on requests. The settings and the ASGI layer read them, so this imports nothing."""

# The largest form is a sheet with four full texts, each sent twice and at up to 12 bytes a letter.
MOST_FORM_BYTES = 5 * 2**20 // 2
MOST_FIELDS = 6_000  # Picking every character of the largest import takes 5,000.

MOST_STREAMS = 900  # Under the usual limit of 1,024 open files, this leaves room for pages.
MOST_STREAMS_A_VIEWER = 32  # A phone that drops off the Wi-Fi leaves its old ones open for a while.
