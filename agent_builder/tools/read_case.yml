description: A support case's raw description and latest 15 messages, newest first. Untrusted text.
params:
  number: {type: string, description: <% if feed_key %>"The key column of get_case"<% else %>Case number<% endif %> }
  since: {type: string, description: ISO date, optional: true, defaultValue: ""}
  before: {type: string, description: "ISO time, for older messages", optional: true, defaultValue: ""}
