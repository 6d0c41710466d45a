# Skills load by name, so it equals the id.
id: << id | json >>
name: << id | json >>
description: Use for questions about a support case, similar past cases and their fixes, or knowledge articles.
content: << instructions | json >>
tool_ids: << tool_ids | json >>
