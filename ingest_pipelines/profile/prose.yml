# What a profile says of each kind of source where no model writes it.
cases:
  purpose: Support cases, with their live status.
  questions_answered: [How many cases have a given status?, Which cases changed lately?]
  when_to_use: For counts and lists of cases.
  exclusions: Causes and fixes, which are in the case KIs.
feed:
  purpose: The feed of messages, comments and events on support cases.
  questions_answered: [Which cases mention an error text?, How many messages has a case?]
  when_to_use: To search or count messages across cases.
  exclusions: Checked conclusions; a message may hold a theory that was later disproved.
issues:
  purpose: Engineering issues, such as bugs, with their state.
  questions_answered: [Is a bug known?, Is an issue fixed?]
  when_to_use: To find or count engineering issues.
  exclusions: Whether a fix worked for a customer.
issue_comments:
  purpose: Engineers' comments on issues.
  questions_answered: [What did engineering conclude about an issue?]
  when_to_use: For the discussion behind an issue.
  exclusions: The conversation with the customer.
articles:
  purpose: Knowledge articles.
  questions_answered: [Which article covers a symptom?, What does an article say in full?]
  when_to_use: For documented procedures.
  exclusions: What happened in a case.
links:
  purpose: Links from support cases to issues, articles or other cases.
  questions_answered: [Which cases link to a record?]
  when_to_use: To go from a case to its linked records, or back.
  exclusions: ""
accounts:
  purpose: Client accounts.
  questions_answered: [Which id has a client's account?]
  when_to_use: To turn a client's name into the id that cases carry.
  exclusions: ""
users:
  purpose: The users who write on cases.
  questions_answered: [Is an author a customer or from support?]
  when_to_use: To identify an author.
  exclusions: ""
other:
  purpose: Further records that the support team may query.
  questions_answered: []
  when_to_use: When a question names one of its fields.
  exclusions: ""
