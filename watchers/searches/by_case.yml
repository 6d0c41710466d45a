size: 10000
<% if options.fields is defined %>
_source: {includes: << options.fields | json >>}
<% endif %>
query: {terms: {case_number: "@vars.ask.<< step >>"}}
