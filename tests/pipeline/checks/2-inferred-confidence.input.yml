inferred and high:
  summary: The export failed.
  root_cause: A full disk
  root_cause_status: inferred
  root_cause_confidence: high
  root_cause_quote: The export fails because the disk is full.
inferred and low:
  summary: The export failed.
  root_cause: A full disk
  root_cause_status: inferred
  root_cause_confidence: low
  root_cause_quote: The export fails because the disk is full.
