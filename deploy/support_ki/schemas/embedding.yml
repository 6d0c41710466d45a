description: The model for semantic search. By default `deploy` finds an endpoint of Elastic's own. With `none`, search is lexical.
default: {}
if: {type: object}
then:
  additionalProperties: false
  properties:
    inference_id:
      description: An embedding endpoint that the cluster has.
      expected: the id of an inference endpoint
      type: string
      pattern: '^[\w.][\w.-]*$(?!\n)'
    service:
      description: A provider, for which `deploy` creates the endpoint.
      expected: one of `openai`, `azureopenai`, `amazonbedrock`, `googlevertexai` and `googleaistudio`
      type: string
      pattern: '^(?!anthropic$)[a-z_]+$(?!\n)'
    url:
      description: The base URL of a server with OpenAI's API, which the cluster can reach. Its key, if any, is in SUPPORT_KI_EMBEDDING_API_KEY.
      expected: a URL such as `https://host/v1`, with no credentials and no query (a key goes in SUPPORT_KI_EMBEDDING_API_KEY)
      type: string
      pattern: '^https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?(?:/[^\s?#$]*)?$(?!\n)'
    name: &word
      description: The model's name at the provider.
      expected: ASCII text, with no `$` (put a number in quotation marks)
      type: string
      pattern: '^[ -#%-~]+$(?!\n)'
    resource_name: &label
      description: Azure OpenAI's resource.
      expected: letters, digits and `-`
      type: string
      pattern: '^[A-Za-z0-9-]+$(?!\n)'
    api_version: {<<: *word, description: Azure OpenAI's API version.}
    region: {<<: *label, description: Bedrock's region.}
    provider: {<<: *label, description: "Bedrock's provider, such as `amazontitan`."}
    project_id: {<<: *word, description: Vertex AI's project.}
    location: {<<: *label, description: Vertex AI's location.}
  dependentRequired:
    service: [name]
    url: [name]
  allOf:
    - expected: exactly one of `inference_id`, `service` and `url`
      oneOf: [{maxProperties: 0}, {required: [inference_id]}, {required: [service]}, {required: [url]}]
else:
  expected: "`none`, or a mapping with `inference_id`, `service` or `url`"
  const: none
