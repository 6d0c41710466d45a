# All open claims, and the calls spent or reserved today.
size: 5000
query:
  bool:
    should:
      - term: {phase: {value: claimed}}
      - terms: {spend_day: "@vars.today"}
post_filter: {term: {phase: {value: claimed}}}
sort: [{rank: {order: desc}}]
aggregations:
  today:
    filter: {terms: {spend_day: "@vars.today"}}
    aggregations:
      calls: {sum: {field: spend_calls}}
