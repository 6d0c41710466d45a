# The next page of case numbers. The tick supplies the page's size and cursor.
size: 0
<% if source %>
query: << source.filter | json >>
<% else %>
query: {term: {kind: {value: case}}}
<% endif %>
aggregations:
  page: {composite: "@vars.ask.<< step >>"}
