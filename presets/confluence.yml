title: Confluence, from Elastic's connector, as articles
signs: [_timestamp]
lends: articles
sources:
  articles:
    index: confluence
    where: {type: [page, blogpost]}
    fields: {id: id, url: url, title: title, body: body, updated_at: _timestamp}
    mentioned_as: ['/pages/(\d{3,19}+)', 'pageId=(\d{3,19}+)']
