# The keys that the watermark transforms saw change lately.
size: 1000
query: {range: {changed_at: "@vars.ask.recent"}}
sort: [{changed_at: {order: desc}}]
