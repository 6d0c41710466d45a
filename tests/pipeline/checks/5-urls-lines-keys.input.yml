a URL from the evidence:
  summary: The export failed.
  next_steps: Read https://docs.example.com/prune first.
an invented URL:
  summary: The export failed.
  next_steps: Read https://other.example/x first.
line breaks and separators:
  summary: 'One

    STATUS: Two || three'
keys outside the schema:
  summary: The export failed.
  _index: other
  case_number: C-2
  status: Closed
