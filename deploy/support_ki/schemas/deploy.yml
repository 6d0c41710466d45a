type: object
additionalProperties: false
properties:
  kibana:
    description: Install the tools, the skill, the agent and the dashboard, if the environment names a Kibana.
    type: boolean
    default: true
  chat_role:
    description: Create the role `<name>-chat`, if the deployer may manage security.
    type: boolean
    default: true
