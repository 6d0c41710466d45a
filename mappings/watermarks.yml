mappings:
  dynamic: "false"
  properties:
    changed_at: {type: date}
