description: Fields, joins and an example query for raw support indices.
params:
  topic: {type: string, description: "Such as cases, issues or comments"}
