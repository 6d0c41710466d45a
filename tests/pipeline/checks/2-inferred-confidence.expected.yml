inferred and high:
  lines:
    ROOT_CAUSE: A full disk
    ROOT_CAUSE_STATUS: inferred
    ROOT_CAUSE_CONFIDENCE: medium
  repair: inferred_not_high
inferred and low:
  lines:
    ROOT_CAUSE: A full disk
    ROOT_CAUSE_STATUS: inferred
    ROOT_CAUSE_CONFIDENCE: low
