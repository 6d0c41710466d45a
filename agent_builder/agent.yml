id: << id | json >>
name: << ("Support agent (" ~ name ~ ")") | json >>
description: Answers questions about support cases, their causes and fixes, similar past cases and knowledge articles.
configuration:
  instructions: << instructions | json >>
  tools:
    - tool_ids: << tool_ids | json >>
  # The instructions hold all that the skill says, so loading it would only cost a model call.
  skill_ids: []
  enable_elastic_capabilities: false
