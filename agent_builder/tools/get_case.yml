description: One support case's checked summary (ki, null if none) and live values. stale means the summary is behind.
params:
  number: {type: string, description: Case number}
