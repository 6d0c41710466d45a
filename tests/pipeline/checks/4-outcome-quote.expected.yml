from the conversation:
  lines:
    TECHNICAL_OUTCOME: resolved
no quote:
  lines:
    TECHNICAL_OUTCOME: unknown
  repair: outcome_without_quote
from a fixed issue:
  lines:
    TECHNICAL_OUTCOME: unknown
  repair: outcome_without_quote
from a status change:
  lines:
    TECHNICAL_OUTCOME: unknown
  repair: outcome_without_quote
from an automatic message:
  lines:
    TECHNICAL_OUTCOME: unknown
  repair: outcome_without_quote
advice:
  lines:
    TECHNICAL_OUTCOME: unknown
  repair: tentative_quote
unresolved needs no quote:
  lines:
    TECHNICAL_OUTCOME: unresolved
with its speaker:
  lines:
    TECHNICAL_OUTCOME: resolved
about something else:
  lines:
    TECHNICAL_OUTCOME: unknown
  repair: tentative_quote
