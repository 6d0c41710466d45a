size: 1000
query: {terms: {kind: [census, driver]}}
sort:
  - kind: {order: asc, unmapped_type: keyword}
  - seen_at: {order: desc, unmapped_type: date}
