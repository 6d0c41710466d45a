# Words and phrases for cleaning and materiality, in English, German, Arabic and Japanese. Items are separated by commas
# and written in lower case, without apostrophes. `0` stands for any number. Text in another language is always material.

# --- Materiality: a message is dropped only if it has a routine phrase, and these lists account for all of its words.

# Acknowledgements, chasers, closing notes and automatic messages.
routine: >
  thanks, thank, thanx, thx, tia, cheers, regards, hi, hello, hey, ok, okay, sorry, apologies, welcome, noted, got it, will do,
  no problem, no worries, glad to hear, good to hear, happy to, appreciate, appreciated, hope this helps, hope that helps,
  look into, looking into, take a look, have a look, investigate, investigating, working on, get back, will try, will test,
  will check, keep you posted, attached, received, cc, ping, bump, ack, ack 0, utack, utack 0, lgtm, rebased,
  any update, any updates, any news, any progress, any ideas, follow up, following up, followed up, followup, checking in,
  reminder, waiting, the status, not heard back, not heard, havent heard back, havent heard, dont hear back, not received,
  no response, no reply, no further, not provided, not responded, not followed up, did not follow up, did not provide,
  inactivity, lack of, no activity, not had recent activity, hasnt been much activity, stale,
  close, closing, closed, reopen, resolving, mark this resolved, mark as resolved, marking this resolved,
  mark this as resolved, for now, case now, ticket now, closing now, closing this now,
  0 days, 0 hours, 0 business, case 0, ticket 0, request 0,
  but we need, but we still need, but we would, but you are welcome, but once you, but let us know, but feel free,
  must be complete, must be included, must follow, must run without, should we, resolve this ticket, resolve the ticket,
  resolved tickets, ticket resolved, marking this, close it now, close this now, not enough information, not updated,
  not be able to diagnose, cant escalate, cannot escalate, does not include, we need, dont close, do not close, run into,
  automated, automatic, do not reply, to reproduce, bug report, a bug report, more information, more info,
  danke, dank, hallo, grüße, gern, gerne, melden uns, melde mich, prüfen, neuigkeiten, gibt es, keine rückmeldung,
  keine antwort, schließen, schließe, geschlossen, erhalten, automatische, automatisch,
  شكرا, شكراً, شكرًا, نشكرك, مرحبا, مرحباً, تحياتي, حسنا, حسناً, تم استلام, سنعود, سنتواصل, هل هناك, هل من, إغلاق, رسالة تلقائية

# Words that say nothing by themselves. None may report a result: those are `outcomes`.
plain: >
  a, an, the, this, that, these, it, its, i, im, ill, ive, me, my, we, well, weve, us, our, you, your, youre, they, there,
  here, am, is, are, be, been, being, has, have, had, do, will, would, can, could, may, to, of, for, from, in, on, at, by,
  with, about, as, and, or, so, also, then, just, very, much, many, lot, any, anything, anyone, some, all, more, further,
  else, other, what, whats, which, how, since, due, after, before, within, into, out, again, soon, shortly, asap, possible,
  today, tomorrow, time, anytime, moment, future, advance, last, previous, earlier, late, delay, quick, quickly, prompt,
  please, kindly, best, kind, great, awesome, sure, free, feel, want, wanted, like, need, needs, going, able, get, give,
  take, make, see, read, review, check, test, raise, raising, open, opened, create, creating, created, file, add, ask,
  report, reporting, reported, reporter, reporters, sharing, providing, provided, requested, letting, know, reach, reaching,
  contact, contacting, confirming, reply, response, feedback, update, updates, input, help, assist, assistance, patience,
  inconvenience, question, questions, comment, suggestion, instructions, message, mail, email, e, request, ticket, case,
  issue, issues, problem, support, team, engineer, engineering, customer, new, additional, complete, full, simple,
  reproducible, runnable, helpful, following, regarding, friendly, gentle, concept, activity, automatically, marked,
  contributions, pending, progress, escalate, guide, template, checklist, submit, redacted, chance, send, sent, provide, attach,
  share, include, including, passing, end, cool, course, thought, thoughts, status,
  per, based, confirmation, clarification, recommendations, suggestions, suggested, comments, above, below, tickets, customers,
  really, greatly, better, afraid, unfortunately, however, furthermore, hence, thus, already, once, until, when, while,
  one, someone, guys, id, wed, youd, youve, shall, long, current, available, necessary, required, relevant, proper, valid,
  exact, incomplete, missing, valuable, fields, guidelines, attachment, attachments, attaching, files, edit, updating,
  submitting, posted, reopening, reopened, move, address, diagnose, troubleshoot, replicate, accept, main, bug, video,
  directly, separate, text, standalone, self, contained, side, back, continued, understanding, cooperation, reportingguide,
  ich, wir, sie, ihr, ihre, ihnen, uns, mir, du, dir, der, die, das, den, dem, ein, eine, einen, dies, diese, dieses,
  diesen, es, ist, wird, werden, haben, habe, und, für, in, zu, zum, zur, von, mit, da, an, bitte, vielen, besten, viele,
  schon, dazu, hierzu, kürze, bald, schnelle, anfrage, nachricht, antwort, rückmeldung, hilfe, fall, können, könnten,
  لك, لكم, جزيلا, جزيلاً, على, في, من, إلى, عن, هذه, هذا, أي, مع, معنا, معك, إليك, إليكم, قريبا, قريباً, تواصلك, تواصلكم, طلبك,
  طلبكم, ردك, المساعدة, تحديث, جديد, سيتم, التذكرة, الطلب, يرجى, الرجاء, فضلك,
  の, を, に, は, が, で, ので, て, も, ご, お, か, それでは, また

# What a canned request asks for. These count as plain words too.
requested: >
  log, logs, steps, sample, example, code, reproducible, runnable, project, screenshot, screenshots, information,
  info, details, detail, version, versions, output, diagnostic, diagnostics, bundle, environment, description, elaborate,
  testcase, usecase, instructions, video, office, vacation, case, logdateien, protokolle, informationen, schritte, büro, السجلات, المعلومات, التفاصيل

# In a sentence that names something `requested`, these let a few unlisted words pass: `Please attach the SDK's logs`.
requests: >
  provide, attach, send, share, upload, explain, elaborate, please post, you post, please include, you include,
  we need a, we need more, we need your, we need the, i need the, what version, which version, out of office, out of the office, on vacation, senden, schicken, nicht im büro, إرسال, تزويدنا

# Before a request's verb, these make it a statement.
stating: i, we, it, they, will, to, not, dont

# Up to the end of their clause, these let `outcomes` pass: `Let us know if it still fails`.
suppositions: >
  if, whether, not sure if, let us know, let me know, did you, have you, are you, were you, is this still, so that, so we,
  so i, once we, once you, when we, in order, status changed, priority changed, changed the status, falls, ob, konnten sie

outcomes: >
  still, not, no, dont, were, was, did, followed, solves, does, now, work, works, worked, working, fix, fixed, solve, solved, resolve, resolved,
  sorted, helps, helped, goes, fails, persists, exists, occurs, happens, continue, experience, experiencing, having,
  facing, seeing, notice, otherwise, reproduce, verify, tried, manage, follow, look, solution, results, findings,
  high, low, normal, urgent, p1, p2, p3, p4, noch, weiterhin, besteht, funktioniert, gelöst

# Telling even in a request, or though made of plain words.
telling: >
  but, because, instead, try, upgrade, upgrading, downgrade, workaround, duplicate, dup, dupe, cause, caused, seems,
  looks, likely, suspect, must, should, cannot, cant, unable, thats it, that is it, is the issue, is the problem,
  have this issue, have this problem, have the issue, have the problem, is on, is open, it is, it has, again after,
  you need to, please update, please open, is back, its back, is missing, are missing, a bug, is valid, is available,
  is required, is incomplete, is long, is better, please move, please edit the, aber, weil, das ist es

# After a comma, these start a new statement and end a request.
subjects: the, it, its, this, that, your, you, i, we, there, as, since, der, die, das, es

# Capitalised words that are not names.
answers: "yes, yep, yeah, nope, done, same, correct, right, exactly, duplicate, invalid, ja, nein, erledigt, behoben"

japanese: >
  お問い合わせ, ご連絡, ご返信, ご回答, ご対応, ご確認, いただき, どうも, ありがとうございます, ありがとうございました, いつも,
  お世話になっております, よろしく, お願いいたします, お願いします, お願い致します, 承知しました, 承知いたしました, 了解しました,
  確認いたします, 確認します, 調査いたします, 調査します, 少々, しばらく, 今しばらく, お待ちください, 申し訳ございません, その後,
  状況, 進捗, いかがでしょうか, 本件, クローズいたします, クローズします, クローズさせていただきます, ないため, このメール,
  自動送信です, 自動返信です, 自動送信されています, 受け付けました, ログ, 再現手順, お送りください, 送付してください, ご提供ください

# Part of the title or URL of a guide to reporting problems.
reporting_guides: >
  report a bug, reporting bugs, reporting a bug, a bug report, report an issue, report a problem, reporting issues,
  ticket template, ticket checklist, ticketchecklist, open a support, create a support, submit a support, submit a ticket, open a ticket,
  open a case, contact support, contacting support, contributing to, code of conduct, fehler melden, ticket erstellen,
  お問い合わせ方法, 不具合の報告, الإبلاغ عن

# --- Cleaning

greetings: >
  hi, hello, hey, dear, good morning, good afternoon, hallo, guten tag, guten morgen, sehr geehrter, sehr geehrte,
  مرحبا, مرحباً, السلام عليكم
sign_offs: >
  --, thanks, thank you, many thanks, thanks in advance, regards, best regards, kind regards, warm regards, best, cheers,
  sincerely, thanks and regards, thanks & regards, mit freundlichen grüßen, viele grüße, beste grüße, gruß, danke,
  よろしくお願いいたします, よろしくお願いします, مع التحية, تحياتي, مع خالص التحية
# Part of a word that shows a line to be more than a name or an address.
not_names: "error, exception, fail, fix, work, solved, crash, ps:, p.s, edit:, update, http, fehler"
wrote: wrote, schrieb, a écrit, escribió, كتب, 年
original: original message, ursprüngliche nachricht, 元のメッセージ, الرسالة الأصلية
sender: From, Von, 差出人, من
sent: Sent, Date, Gesendet, Datum, 送信日時, 日時, تاريخ الإرسال, التاريخ
forwarded: "inline, see below, answers below, forward, fw:, fwd:, wg:, siehe unten, 転送"
# Part of a log line that reports a failure.
failures: >
  error, exception, fatal, fail, caused by, panic, denied, refused, timed out, timeout, cannot, unable, could not,
  not found, no such, invalid, crash, assert, sigsegv, sigabrt, killed, out of memory, fehler
