description: The model that writes KIs. By default `deploy` finds an endpoint of Elastic's own; the sandbox uses `none`.
default: {}
if: {type: object}
then:
  additionalProperties: false
  properties:
    inference_id: {type: string}
    service: {type: string}
    name: {type: string}
    url: {type: string}
else:
  expected: "`none`, or a mapping with `inference_id`, `service` or `url`"
  const: none
