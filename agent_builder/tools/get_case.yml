description: A support case's summary (ki) and live values. stale means ki is behind.
params:
  number: {type: string, description: Case number}
