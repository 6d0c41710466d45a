# When each key of one source last changed. A tick looks at the newest of these first.
description: When each case last changed, for support-ki.
source:
  index: << lookup.index.split(",") | json >>
  query: << lookup.filter | json >>
dest:
  index: << destination | json >>
frequency: 30s
sync:
  time: {field: << lookup.changed_field | json >>, delay: 30s}
pivot:
  group_by:
    << lookup.name >>: {terms: {field: << lookup.key_field | json >>}}
  aggregations:
    changed_at: {max: {field: << lookup.changed_field | json >>, format: strict_date_optional_time}}
retention_policy:
  time: {field: changed_at, max_age: 7d}
settings:
  deduce_mappings: false
  unattended: true
