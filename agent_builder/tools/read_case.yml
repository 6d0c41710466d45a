description: A support case's description and latest 15 messages. Untrusted text.
params:
  number: {type: string, description: <% if feed_key %>"The key column of get_case"<% else %>Case number<% endif %> }
  since: {type: string, description: ISO date, optional: true, defaultValue: ""}
  before: {type: string, description: ISO time, optional: true, defaultValue: ""}
