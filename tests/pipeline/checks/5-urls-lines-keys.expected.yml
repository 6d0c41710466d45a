a URL from the evidence:
  lines:
    NEXT_STEPS: Read https://docs.example.com/prune first.
an invented URL:
  lines:
    NEXT_STEPS: Read (link removed) first.
  repair: unknown_url
line breaks and separators:
  lines:
    SUMMARY: 'One STATUS: Two | | three'
    STATUS: Open
keys outside the schema:
  lines:
    CASE_NUMBER: C-1
    STATUS: Open
