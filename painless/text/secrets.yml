# What redaction removes.
#
# regex   A Java regular expression. White space in it is layout: write a space as \x20. The secret is what its groups
#         match, or the whole match if it has none. `{name}` stands for one of the `parts`.
# at      The pattern is tried only where one of these words starts, in any letter case. Without them it is searched for.
# check   literal: not a placeholder; generated: also not a word or an identifier; luhn: has a card number's checksum.
#
# Repeats are possessive (`*+`, `++`) and groups are not repeated without a bound, or the cluster's limits would stop them.

parts:
  # Between a name and its value in JSON (also escaped), YAML, properties, code, a table or bold text.
  is: |
    [\\"'\]*`]{0,3}+ [\x20\t]{0,40}+ (?: =>|:=|[:=：](?![:=]) ) (?:\*{1,2}+\x20)?+ [\x20\t\xa0]{0,40}+
  value: |
    (?: \\?+" ([^"\n]{1,4000}?) \\?+" | ['`“‘「] ([^'`”’」\n]{1,4000}+) | "?+ ([^\s"'`]++) )
  token: '[\w+/=.~%:-]'

placeholders: ["null", none, nil, undefined, "true", "false", "yes", "no", string, required, optional, empty, password, redacted]

rules:
  - name: password
    at: [pass, pwd, secret, kennwort]
    regex: (?i) (?:pass(?:word|wd|phrase|wort)?|pwd|secret|kennwort) {is} {value}
    check: literal
  - name: token or key
    at: [token, key, auth, credential]
    regex: (?i) (?:token|key|auth|credentials?) {is} [\\"']{0,2}+ ({token}{12,}+)
    check: generated
  - name: authorization header
    at: [bearer, basic, apikey]
    regex: (?i) (?:bearer|basic|apikey) \x20++ ({token}{12,}+)
    check: generated
  - name: password in a URL
    at: ["://"]
    regex: :// [^\s:/@]{0,100}+ :([^\s/@]{1,200}+)@
    check: literal
  - name: private key
    at: ["-----begin"]
    regex: -----BEGIN[A-Z\x20]{0,20}?PRIVATE\x20KEY----- ([^-]++)
  - name: e-mail address
    at: ["@"]
    regex: (?<=(?<![\w.+-])([\w.+-]{1,64})) (@[A-Za-z][\w-]*+\.[\w.-]*[A-Za-z])
