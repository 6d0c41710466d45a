place: 1
description: Use first for a support case. Gives its summary (ki) and live values. stale means ki is behind.
params:
  number: {type: string, description: Case number}
