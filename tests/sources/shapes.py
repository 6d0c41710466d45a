"""The story's cases as each system writes them: documents by index, or export files by name."""

import csv
import io
import json
from datetime import timedelta, timezone

from tests.sources.story import ACCOUNT, AGENT, ARTICLE, CASES, CUSTOMER, ISSUE, at

OPENED = at(0)
APP = "https://github.example/acme/app"


def iso(time):
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


def table(rows, header=None, encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows] if header else [rows[0], *(row.values() for row in rows)])
    return text.getvalue().encode(encoding)


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def native():
    def case(c):
        links = {
            "linked_issues": [f"ENG-{i.number}" for i in c.issues],
            "linked_articles": [a.number for a in c.articles],
        }
        times = {"created_at": iso(OPENED), "updated_at": iso(c.updated)}
        state = {"status": "Closed" if c.closed else "Open", "priority": "High", "account": ACCOUNT}
        return {"case_number": c.number, "subject": c.subject, "description": c.description} | state | times | links

    def event(e):
        role = "support" if e.by_support else "customer"
        return {"id": e.id, "author": e.author, "author_role": role, "body": e.body, "created_at": iso(at(e.hour))}

    return {
        "cases": [case(c) for c in CASES],
        "feed": [event(e) | {"case_number": c.number, "type": "comment"} for c in CASES for e in c.events],
        "issues": [{"id": "ENG-7001", "title": ISSUE.title, "body": ISSUE.body, "state": "Closed"}],
        "issue_comments": [event(e) | {"issue_id": "ENG-7001"} for e in ISSUE.events],
        "articles": [{"id": ARTICLE.number, "title": ARTICLE.title, "body": ARTICLE.body}],
    }


def _salesforce_time(time):
    return f"{time:%Y-%m-%dT%H:%M:%S}.000+0000"


def _salesforce_case(c):
    state = {"Status": "Closed" if c.closed else "Open", "IsClosed": c.closed, "IsDeleted": False, "AccountId": "001A"}
    times = {"CreatedDate": _salesforce_time(OPENED), "LastModifiedDate": _salesforce_time(c.updated)}
    text = {"Subject": c.subject, "Description": c.description}
    return {"Id": f"500X{c.number}", "CaseNumber": f"{c.number:08}"} | text | state | times


def _salesforce_comment(e):
    return {"Id": f"00a{e.id}", "CommentBody": e.body, "CreatedDate": _salesforce_time(at(e.hour))}


def _salesforce_email(e):
    sender = {"FromAddress": "lee@client.example", "Status": "1"}
    return {"Id": f"02s{e.id}", "TextBody": e.body, "MessageDate": _salesforce_time(at(e.hour))} | sender


def salesforce():
    def case(c):
        comments = [_salesforce_comment(e) | {"CreatedBy": {"Id": "005A"}} for e in c.events if e.by_support]
        emails = [_salesforce_email(e) for e in reversed(c.events) if not e.by_support]
        return _salesforce_case(c) | {
            "attributes": {"type": "Case"},
            "Owner": {"Id": "005A", "Email": "ira@vendor.example"},
            "CaseComments": {"totalSize": len(comments), "done": True, "records": comments} if comments else None,
            "EmailMessages": {"records": emails},
            "Feeds": [{"Id": "0D5A", "Type": "TrackedChange", "Body": None, "FeedComments": None}],
        }

    contact = {"Id": "003A", "attributes": {"type": "Contact"}, "Description": "Not a case."}
    return {"crm": [*map(case, CASES), contact, {"Id": "001A", "attributes": {"type": "Account"}, "Name": ACCOUNT}]}


def _salesforce_tables():
    events = [(e, {"ParentId": f"500X{c.number}"}) for c in CASES for e in c.events]
    author = {"CreatedById": "005C", "IsPublished": True}
    article = {"Id": "ka0A", "KnowledgeArticleId": "kA09001", "Title": ARTICLE.title, "Resolution__c": ARTICLE.body}
    return {
        "Case": [_salesforce_case(c) | {"Priority": "High", "OwnerId": "005A"} for c in CASES],
        "CaseComment": [_salesforce_comment(e) | parent | author for e, parent in events if e.by_support],
        "EmailMessage": [
            _salesforce_email(e) | parent | {"Incoming": True} for e, parent in events if not e.by_support
        ],
        "Knowledge__kav": [
            article | {"PublishStatus": "Online"},
            article | {"Id": "ka0B", "Title": "A draft", "PublishStatus": "Draft"},
        ],
        "CaseArticle": [{"Id": "0EoA", "CaseId": "500X101", "KnowledgeArticleId": "kA09001"}],
        "Account": [{"Id": "001A", "Name": ACCOUNT}],
        "User": [{"Id": "005C", "UserType": "Standard"}],
    }


def salesforce_objects():
    return {name.lower(): rows for name, rows in _salesforce_tables().items()}


def data_loader():
    tables = _salesforce_tables().items()
    return {f"{name}.csv": table([{k.upper(): v for k, v in row.items()} for row in rows]) for name, rows in tables}


def _jira_time(time):
    return f"{time.astimezone(timezone(timedelta(hours=5.5))):%Y-%m-%dT%H:%M:%S.000%z}"


def _jira_issue(key, summary, description, events, closed, **more):
    def comment(e):
        author = {"accountId": e.author, "accountType": "atlassian" if e.by_support else "customer"}
        return {"id": str(e.id), "body": e.body, "created": _jira_time(at(e.hour)), "author": author, "jsdPublic": True}

    status = {"name": "Closed" if closed else "Open", "statusCategory": {"key": "done" if closed else "new"}}
    times = {"created": _jira_time(OPENED), "updated": _jira_time(at(events[-1].hour))}
    thread = {"total": len(events), "comments": [comment(e) for e in events]}
    fields = {"summary": summary, "description": description, "status": status, "comment": thread}
    return {"id": f"Desk-{key}", "Key": key, "Type": "Support", "Issue": fields | times | more}


def _jira_engineering():
    return [_jira_issue("ENG-7001", ISSUE.title, ISSUE.body, ISSUE.events, True), {"id": "p1", "Type": "Project"}]


def jira():
    def case(c):
        links = [{"type": {"name": "Relates"}, "outwardIssue": {"key": f"ENG-{i.number}"}} for i in c.issues]
        people = {"reporter": {"accountId": CUSTOMER}, "assignee": {"accountId": AGENT}, "priority": {"name": "High"}}
        issue = _jira_issue(f"HD-{c.number}", c.subject, c.description, c.events, c.closed, issuelinks=links, **people)
        return issue | {"Custom_Fields": {"Organizations": [{"name": ACCOUNT}], "Est. effort": 3}}

    return {"tracker": [*map(case, CASES), *_jira_engineering()]}


def jira_csv():
    def time(moment):
        return f"{moment:%d/%b/%y} {moment.hour % 12 or 12}:{moment:%M %p}"

    def row(key, summary, description, events, closed, link):
        comments = [f"{time(at(e.hour))};{e.author};{e.body}" for e in events]
        state = ["Closed" if closed else "Open", "High", CUSTOMER, AGENT, time(OPENED), time(at(events[-1].hour))]
        return [summary, key, *state, description, link, ACCOUNT, *comments, *[""] * (3 - len(comments))]

    header = ["Summary", "Issue key", "Status", "Priority", "Reporter Id", "Assignee Id", "Created", "Updated"]
    header += ["Description", "Outward issue link (Relates)", "Custom field (Organizations)", *["Comment"] * 3]
    rows = [
        row(f"HD-{c.number}", c.subject, c.description, c.events, c.closed, "ENG-7001" * len(c.issues)) for c in CASES
    ]
    return {"Jira.csv": table([*rows, row("ENG-7001", ISSUE.title, ISSUE.body, ISSUE.events, True, "")], header)}


def mixed():
    """Salesforce's cases name Jira's issue and Confluence's page in their text."""
    records = salesforce()["crm"]
    records[0]["Description"] += " See ENG-7001 and https://wiki.example/spaces/KB/pages/9001"
    page = {"id": "9001", "type": "page", "title": ARTICLE.title, "body": ARTICLE.body, "_timestamp": iso(OPENED)}
    return {"crm": records, "tracker": _jira_engineering(), "wiki": [page, {"id": "1", "type": "Space"}]}


def servicenow():
    def time(moment):
        return f"{moment:%Y-%m-%d %H:%M:%S}"

    def incident(c):
        keys = {"sys_id": f"a{c.number}", "sys_class_name": "incident", "number": f"INC{c.number:07}"}
        state = {"state": "7" if c.closed else "2", "priority": "2", "company": {"value": "c1"}}
        times = {"opened_at": time(OPENED), "sys_updated_on": time(c.updated), "_timestamp": iso(c.updated)[:-1]}
        text = {"short_description": c.subject, "description": c.description + " See KB0009001." * len(c.articles)}
        return keys | state | times | text | ({"problem_id": {"value": "p7001"}} if c.issues else {})

    def entry(c, e):
        said = {"element": "comments", "value": e.body, "sys_created_by": e.author, "sys_created_on": time(at(e.hour))}
        return {"sys_id": f"j{e.id}", "element_id": f"a{c.number}"} | said

    problem = {"sys_id": "p7001", "sys_class_name": "problem", "number": "PRB0007001", "state": "107"}
    problem |= {"short_description": ISSUE.title, "description": ISSUE.body, "fix_notes": ISSUE.events[0].body}
    article = {"sys_id": "k1", "sys_class_name": "kb_knowledge", "number": "KB0009001", "workflow_state": "published"}
    article |= {"short_description": ARTICLE.title, "text": f"<p>{ARTICLE.body}</p>"}
    company = {"sys_id": "c1", "sys_class_name": "core_company", "name": ACCOUNT}
    return {
        "itsm": [*map(incident, CASES), problem, article, company],
        "journal": [entry(c, e) for c in CASES for e in c.events],
    }


def github():
    def comments(events):
        return [{"author": {"login": e.author}, "body": e.body} for e in events]

    def issue(c):
        people = {"author": {"login": CUSTOMER}, "assignees_list": [{"login": AGENT}]}
        state = {"state": "CLOSED" if c.closed else "OPEN", "createdAt": iso(OPENED), "_timestamp": iso(c.updated)}
        text = {"title": c.subject, "body": c.description, "issue_comments": comments(c.events)}
        return (
            {"id": f"I_{c.number}", "type": "Issue", "number": c.number, "url": f"{APP}/issues/{c.number}"}
            | people
            | state
            | text
        )

    pull = {"id": "PR_1", "type": "Pull request", "number": 7001, "state": "CLOSED", "title": ISSUE.title}
    pull |= {"body": f"{ISSUE.body} Fixes #101. Not other/repo#102, nor 103.", "issue_comments": comments(ISSUE.events)}
    stranger = issue(CASES[0]) | {"url": "https://github.example/acme/other/issues/101", "issue_comments": []}
    return {"code": [*map(issue, CASES), pull | {"url": f"{APP}/pull/7001"}, stranger]}


def github_rest():
    def url(number):
        return f"https://api.github.example/repos/acme/app/issues/{number}"

    def issue(c):
        keys = {"id": 5000 + c.number, "number": c.number, "url": url(c.number), "html_url": f"{APP}/issues/{c.number}"}
        state = {"state": "closed" if c.closed else "open", "created_at": iso(OPENED), "updated_at": iso(c.updated)}
        return keys | state | {"title": c.subject, "body": c.description, "user": {"login": CUSTOMER}}

    def comment(number, e):
        author = {"user": {"login": e.author}, "author_association": "MEMBER" if e.by_support else "NONE"}
        return {"id": e.id, "issue_url": url(number), "body": e.body, "created_at": iso(at(e.hour))} | author

    pull = {"id": 1, "number": 7001, "issue_url": url(7001), "state": "closed", "merged_at": iso(at(21))}
    pull |= {"title": ISSUE.title, "body": f"{ISSUE.body} Closes: {APP}/issues/101, and fixes {APP}2/issues/102"}
    listed_pull = pull | {"html_url": url(7001), "pull_request": {"url": url(7001)}}
    talk = [comment(parent.number, e) for parent in (*CASES, ISSUE) for e in parent.events]
    pages = json.dumps([issue(CASES[0]), listed_pull]) + json.dumps([issue(c) for c in CASES[1:]], indent=2)
    return {"issues.json": pages.encode(), "pulls.json": json.dumps([pull]).encode(), "comments.jsonl": lines(talk)}


_PEOPLE = {CUSTOMER: 9_000_000_001, AGENT: 7_000_000_001}


def _zendesk_ticket(c):
    state = {"status": "closed" if c.closed else "open", "priority": "high"}
    text = {"subject": c.subject, "description": c.description + " See /hc/en-us/articles/9001" * len(c.articles)}
    return {"id": c.number, "created_at": iso(OPENED), "updated_at": iso(c.updated)} | state | text


def _zendesk_comments(c):
    said = [(c.number * 100, CUSTOMER, _zendesk_ticket(c)["description"], 0)]
    said += [(e.id, e.author, e.body, e.hour) for e in c.events]
    return [
        {"id": key, "author_id": _PEOPLE[author], "body": body, "public": True, "created_at": iso(at(hour))}
        for key, author, body, hour in said
    ]


_ZENDESK_ARTICLE = {"id": 9001, "title": ARTICLE.title, "body": f"<p>{ARTICLE.body}</p>", "draft": False}


def zendesk():
    people = {"requester_id": _PEOPLE[CUSTOMER], "organization_id": 55}
    return {
        "tickets": [_zendesk_ticket(c) | people for c in CASES] + [{"id": 104, "status": "deleted"} | people],
        "comments": [comment | {"ticket_id": c.number} for c in CASES for comment in _zendesk_comments(c)],
        "users": [{"id": _PEOPLE[AGENT], "name": "Ira", "role": "agent"}],
        "organizations": [{"id": 55, "name": ACCOUNT}],
        "articles": [_ZENDESK_ARTICLE],
    }


def zendesk_export():
    people = {
        "requester": {"id": _PEOPLE[CUSTOMER]},
        "assignee": {"id": _PEOPLE[AGENT]},
        "organization": {"name": ACCOUNT},
    }
    return {
        "export-2026-03-20.json": lines(
            _zendesk_ticket(c) | people | {"comments": _zendesk_comments(c)} for c in CASES
        ),
        "articles.json": json.dumps({"articles": [_ZENDESK_ARTICLE], "next_page": None, "count": 1}).encode(),
    }


def homemade():
    """Fits no preset, so `init` has to guess."""

    def ticket(c):
        keys = {"uid": f"u{c.number}", "ticketNo": c.number, "bugs": [f"ENG-{i.number}" for i in c.issues]}
        state = {"stage": "Closed" if c.closed else "Open", "severity": "High", "customer": {"name": ACCOUNT}}
        times = {"opened": f"{OPENED:%Y-%m-%d %H:%M}", "lastModified": int(c.updated.timestamp())}
        return (
            keys | state | times | {"title": c.subject, "details": c.description, "kb": [a.number for a in c.articles]}
        )

    def message(e):
        return {
            "messageId": e.id,
            "text": e.body,
            "senderType": "agent" if e.by_support else "client",
            "sentAt": iso(at(e.hour)),
        }

    bug = {"key": "ENG-7001", "summary": ISSUE.title, "details": ISSUE.body, "status": "Closed"}
    return {
        "helpdesk": [ticket(c) for c in CASES],
        "mail": [message(e) | {"thread": f"u{c.number}", "private": False} for c in CASES for e in c.events],
        "bugs": [bug | {"notes": [message(e) for e in ISSUE.events]}],
        "kb": [{"articleId": 9001, "title": ARTICLE.title, "content": ARTICLE.body}],
    }
