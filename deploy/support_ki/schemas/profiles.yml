type: object
additionalProperties: false
properties:
  indices:
    description: Indices that get a profile beside the sources, so that the agent can query them too.
    type: array
    maxItems: 50
    uniqueItems: true
    default: []
    items:
      expected: an index, alias, pattern or data stream, in lower case
      type: string
      pattern: '^[^\s/\\"<>|?#,:A-Z_+-][^\s/\\"<>|?#,:A-Z]{0,254}$(?!\n)'
  renew_hours:
    description: A profile's coverage and joins are measured again after this long. That costs no call.
    type: number
    exclusiveMinimum: 0
    maximum: 8760
    default: 24
