type: object
additionalProperties: false
properties:
  patterns:
    description: More secrets to remove, beside the built-in ones.
    type: array
    maxItems: 20
    default: []
    items:
      type: object
      additionalProperties: false
      required: [name, regex]
      properties:
        name:
          description: What messages call the pattern.
          expected: up to 40 letters, digits, spaces, `-` and `_`
          type: string
          pattern: '^[\w -]{1,40}$(?!\n)'
        regex:
          description: A Java regular expression. What its groups match is removed, or the whole match if it has none.
          expected: a regular expression on one line, of up to 200 characters
          type: string
          pattern: '^[^\x00-\x1f]{1,200}$(?!\n)'
