title: Salesforce, with one index for each object
extends: salesforce
signs: [Subject, Description]
lacks:
  articles: Sync `Knowledge__kav` and `CaseArticle`, and name your body fields under `articles.fields.body`.
sources:
  cases: {index: salesforce-case, where: none}
  feed:
    streams:
      comments: none
      emails: none
      posts: none
      replies: none
      case_comments: {index: salesforce-casecomment, where: none, optional: true}
      email_messages: {index: salesforce-emailmessage, where: none, optional: true}
      feed_items: {index: salesforce-feeditem, where: none, optional: true}
      feed_comments: {index: salesforce-feedcomment, where: none, optional: true}
  articles: {index: salesforce-knowledge, where: none, optional: true}
  links: {index: salesforce-casearticle, where: none, optional: true}
  accounts: {index: salesforce-account, where: none, optional: true}
  users: {index: salesforce-user, where: none, optional: true}
