# How many records a source has, and how many of them can be found by key.
size: 0
query: << source.filter | json >>
aggregations:
  all: {filter: {match_all: {}}}
  keyed: {filter: {exists: {field: << source.key_field | json >>}}}
<% if source.kind in ("issues", "articles") and not source.numeric %>
  prefixes:
    terms:
      size: 2000
      script: {source: << painless("watchers/scripts/prefix_aggregation.painless") | json >>, params: {field: << source.key_field | json >>}}
<% endif %>
