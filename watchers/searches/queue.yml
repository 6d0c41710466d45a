# The cases to assess, which is free, or those known to need a call.
size: "#vars.queue.size"
query:
  bool:
    filter:
<% if options.assess %>
      - terms: {phase: "@vars.queue.to_assess"}
<% else %>
      - terms: {phase: [waiting, failed, parked]}
<% endif %>
      - "@vars.queue.only"
    minimum_should_match: 1
    should:
      - range: {not_before: "@vars.queue.by_now"}
      # A run started by hand does not wait out a quiet period or a back-off that began before it.
      - bool:
          filter: [{range: {checked_at: "@vars.queue.before_start"}}]
          must_not: [{term: {phase: {value: parked}}}]
sort:
<% if options.assess %>
  # A KI that may be untrue comes before a case that has none.
  - has_ki: {order: desc}
<% endif %>
  - rank: {order: desc}
