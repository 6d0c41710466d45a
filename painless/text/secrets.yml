# What redaction removes.
#
# regex   A Java regular expression. White space in it is layout: write a space as \x20. The secret is what its groups
#         match, or the whole match if it has none. `{name}` stands for one of the `parts`.
# at      The pattern is tried only where one of these starts, in any letter case.
# run     Or only where that many digits start; with `letters`, that many characters of base64.
# check   literal: not a placeholder; generated: also not a word; random: also not a long identifier;
#         luhn: has a card number's checksum.
#
# Repeats are possessive (`*+`, `++`) or bounded, and no group is repeated without a bound. Otherwise a pattern
# would hit the cluster's limit on characters read, or overflow the stack.

parts:
  password_name: (?:pass(?:word|wd|phrase|wort|code)|pwd|secret|psk|kennwort|contraseña|mot\x20de\x20passe|パスワード|كلمة\x20ال(?:مرور|سر)|(?<=[_.]|store|key|db|bind|root)(?:pass|pw)|(?-i:pass)(?<=[,{"']\x20?pass|\x20\x20pass))
  key_kind: api|app|access|secret|private|encryption|signing|license|licence|master|account|client|subscription|shared
  # What joins a name to its value in JSON (also escaped), YAML, properties, code or bold text.
  is: |
    [\\"'\]*`]{0,3}+ \h{0,40}+ (?: =>|:=|[:=：](?![:=]) ) (?:\*\x20)?+ \h{0,40}+
  quoted: (?:\\?"([^"\n]{1,500}?)\\?"|['`“‘「]([^'`”’」\n]{1,500}+))
  # Up to a space, or to the next parameter of a URL or a connection string.
  bare: '"?([^\s"''`]{1,500}?)(?=[\s"''`]|[&;][\w\x20]{1,30}+=|</)'
  token: '[\w+/=.~%:*|$!-]'
  words: '[^\n]{0,200}?'

# Values that are no secret. That one is missing or was not expanded is often the cause of the case.
placeholder: |
  (?i) (?: null|none|nil|undefined|true|false|yes|no|string|required|optional|empty|base64|sha\d++|password|\W{1,3}+ ) \W*+
  | [*x.•#_-]++ | (?-i:\$[A-Z_]++) | \$[{(].*+ | \{\{\D*+ | %\w++% | <[\w\x20-]++>.*+ | \[redacted.*+ | your\D*+
  | \[hidden\] | /[a-z]++/.*+ | [a-z_$]++[.(\[][a-z_.$(]*+[,;){]*+(?<=[,;(){\[])
  | (?:[a-z_]*+[$.]password|password\.[a-z]++|(?-i:[a-z]++Password))\W*+

# For ES|QL, where chat pays for every character of a query, so each takes too much rather than say more. A credential's
# label is group 1, and stays. Each also breaks the markup of an image, which a chat would load.
masks:
  # For messages: what follows a label; a password in a URL or an option; a word that looks random.
  full: |
    (?i: (pass\w*|pwd?|secret|token|key|sig\w*|authorization|cookie) (?: \W{0,3}[:=>].{0,30} | \W.{0,20}?(?=\S{7})\S*[\d'"] ) \S*
    | :[^\s/]+@ | \x20-[up]\x20?\S*[\d:]\S* | <img | !\[ )
    | \b(?=\w*\d) (?: \w{20} | (?=\w*[A-Z])(?=\w*[a-z])\w{8} ) \S*
  # For titles and excerpts: a label up to a digit or a value, and any long word with a digit or an @.
  brief: |
    (?i) (password|secret|token|key)\b.{0,20}[\d:=]\x20?\S* | (?=\S*[\d@])\S{20,} | <img | !\[
  # For the look-up, which is the most frequent call: all after a label, and any long word.
  blunt: |
    (?i) (password|secret|token|key)\b.+ | \S{20,} | <img | !\[

rules:
  - name: password with a label
    at: [pass, pw, secret, psk, kennwort, contrase, mot de, パスワード, كلمة]
    # `Bad password: login failed` is a sentence.
    regex: |
      (?i) (?<!no) {password_name} \d?+ {is} (?! (?<=:\x20)(?-i:[A-Za-z][a-z]*+\x20[a-z]) | [|>]-?\n | <[\w\x20-]++> ) (?:{quoted}|{bare})
    check: literal
  - name: pass phrase in YAML
    at: [pass, secret]
    regex: |
      (?i) (?: (?<=_|\n\x20{2,12}) | (?=\w++:\x20[|>]) ) (?:pass(?:word|phrase)|secret) :\x20 (?:[|>]-?\n\h++)?+ ([a-z\d][^\n#,;]*+)(?=[\n#])
    check: literal
  - name: password in XML, a table or a pair of name and value
    at: [pass, secret, _token, _key]
    regex: |
      (?i) (?:password|passphrase|secret|_token|(?<=api|secret|access)_key)
      (?: (?:(?<=<[\w:]{6,30})|</name>\s*+<value)>([^<\n]++)</ | \x20?\|\x20?([^\s|]++)\x20?\| | ["']?,?\s{1,20}+"?value"?[:=]\x20?(?:{quoted}|(\S++)) )
    check: literal
  - name: password in code or SQL
    at: [password, passphrase, identified, securestring, auth, credential, getconnection]
    regex: |
      (?i) (?: (?<=set|with)password\( | password["'],\x20?(?=["'][^"'\n]++["']\)) | pass(?:word|phrase)\x20++(?:(?:is|to|was)\x20)?+(?=['"“`]\S) | identified\x20(?:with\x20\w++\x20)?+by\x20
      | securestring\x20 | (?:auth(?:entication)?+|credentials?|getconnection)=?\((?:\w++,\x20?)?+["'][^"'\n]++["'],\x20? ) {quoted}
    check: literal
  - name: password in a sentence
    at: [pass, pw, kennwort, パスワード, كلمة, credentials, login]
    regex: |
      (?i) (?: (?: {password_name} | (?<![a-z])(?:pass|pw) )
      (?: :?\h{1,4}+(?:(?:is|was|to|ist|lautet|هي|[-–]):?\s)?+ | :\s++ | \x20?[はが]「?+ | (?<=\W(?:pass|pw))[=:]\x20? )
      | (?:credentials|login)[\w\x20]{0,20}?:?\x20[\w.@-]++\x20?/\x20? )
      (?!https?:|[(!"]) ([!-~\xc0-\xff]{6,64}+)
    check: generated
  - name: mix of capitals, small letters and digits soon after a telling word
    at: [pass, pw, secret, credential, apikey, api key, kennwort, パスワード, كلمة, add_user, identified by, "/user:"]
    regex: |
      (?! pass(?:ed|es|ing|ive)|pass\x20 ) [^\n]{2,70}? (?<=[\s"'`「:=]) (?!\w++\.\w++\.)
      (?=[^\s\d]*+\d) (?=[^\sA-Z]*+[A-Z]) (?=[^\sa-z]*+[a-z]) ([\w!#$%&*+?@^~.-]{8,64}+) (?<!\.[a-zA-Z]{2,5}) (?![(/:=])
    check: generated
  - name: long random string
    # Not in a path or URL, not a C++ symbol, and not after `id`, `node` or `hash`.
    run: {length: 20, letters: true}
    regex: |
      (?<![^\s"'`=]) (?<!(?i:id|node|hash)\\?"?[:=]?\x20?\\?.|&\w{1,9}=) (?!_*+Z[NL\d]|sha\d|/) [\w+/-]++={0,2}+ (?![(:&]|\.\w)
    check: random
  - name: password as an option
    at: [pass, "-pw", masterauth, -secret]
    regex: |
      (?: (?<=\s-[a-z-]{0,20}|require)pass(?:word|phrase|wd)?+\x20++ | pass(?:in|out)?+\x20pass: | (?:-pw|masterauth|-secret(?<=\s--[a-z-]{6,30}))\x20 ) (?!-|pass:) (?:{quoted}|(\S++))
    check: literal
  - name: password after a command
    at: [" -u", " --user", useradd, mysql, mongo, sshpass, redis-cli, ldap, sqlcmd, " login "]
    regex: |
      (?: \x20(?:-u|--user(?:name)?+)[\x20=]?+(?:["'][^:\s]++:([^"'\n]++)|[\w.@-]++(?::(?!\d++\s|/)|\x20-p\x20(?=\S*?\d))(\S++))
      | (?: mysql{words}\x20-p | (?:mongo|sshpass|useradd|\x20login(?=\x20)){words}\x20-p\x20?+ | redis-cli{words}\x20-a\x20 | ldap{words}\x20-w\x20 | sqlcmd{words}\x20-P\x20?+ )
        (?:{quoted}|(\S++)) )
    check: literal
  - name: password in a URL
    at: ["://", "thin:"]
    regex: |
      :// (?: [^\s:/@]{0,100}+ :(?!\d++/) ([^\s/]{1,200}) | ([\w-]{20,}+) ) @ | thin:\w++/([^\s@]++)@
    check: literal
  - name: token or key with a label
    at: [token, key, auth, credential, sig, sess, sid, encoded]
    regex: |
      (?i) (?: (?: token | (?<=(?:{key_kind})[_\x20.-]?)key | auth | credentials? | sig(?:nature)? | sess(?:ion)?[_-]?(?:id)? | (?<![a-z])sid | encoded" )
      (?:[_-](?:base|data|value|prod\w*+))?+ (?: {is} | >|"\x20value=|"[^<>\n]{0,30}+> ) | (?:token|(?<=(?:{key_kind})[_\x20-]?)key)\x20(?:(?:is:?|-)\x20)?+(?=\S{12}) )
      [\\"'`]{0,2}+ ({token}{8,}+)
    check: generated
  - name: long value of any key
    at: [key, code, appid]
    regex: |
      (?i) (?: (?<!(?:public|primary|foreign|duplicate|cache|partition|idempotency|host|reporter)[_\x20-]?)key(?:-data)?+ {is} | (?<=[?&])(?:code|appid)= )
      [\\"'`]{0,2}+ ([\w+/=%-]{20,}+)(?!\.\w)
    check: generated
  - name: secret key, or token in a URL or the environment
    at: [secret, encryption, token=, key=]
    regex: |
      (?i) (?: (?:secret|encryption)[_.-]?key {is} | (?<=[?&]|access_|auth_|api_)token= | (?<=api_?)key= ) (?:{quoted}|{bare})
    check: literal
  - name: authorization header
    at: [authorization]
    regex: |
      (?i) (?<![a-z]) authorization {is} ["']?+ (?:[a-z]{3,10}+\x20(?=\S*?(?-i:[\d=]|[a-z][A-Z])))?+ ((?=\S*?(?-i:[\d=]|[a-z][A-Z])){token}{8,}+)(?![(,]\w|-SHA)
    check: literal
  - name: token after its scheme
    at: [bearer, basic]
    regex: |
      (?i) (?:bearer|basic) \x20 ({token}{16,}+)
    check: generated
  - name: cookie
    at: [cookie]
    regex: |
      (?i) cookie {is} ["']?+ ([\w.-]++=[^\n"']{8,}?) (?=[\n"']|;\x20?(?:path|domain|expires|max-age|secure|httponly|samesite))
  - name: well-known key shape
    at: [akia, asia, aiza, ya29., gocspx-, ghp_, gho_, ghs_, ghu_, ghr_, github_pat_, glpat-, xox, xapp-, sk-, sk_, rk_, whsec_, sg., npm_, pypi-, hvs., hf_, dop_v1_, shpat_, dckr_pat_, atatt, essu_, squ_, dapi]
    regex: |
      (?<![A-Za-z\d]) (?: A[KS]IA[A-Z\d]{16} | (?: AIza | ya29\. | GOCSPX- | gh[posur]_ | github_pat_ | glpat- | xox[a-z]- | xapp- | sk- | [sr]k_(?:live|test)_
      | whsec_ | SG\. | npm_ | pypi- | hvs\. | hf_ | dop_v1_ | shpat_ | dckr_pat_ | ATATT | essu_ | squ_ | dapi ) (?=[\w-]{0,30}?[A-Z\d]) [\w.=-]{20,}+ )
    check: generated
  - name: signed token, password hash or webhook
    at: [eyj, $2, $6$, $a, hooks.slack.com/, /webhooks/]
    regex: |
      (?<!\w)(eyJ[\w-]{10,}+\.[\w.-]{10,}+) | (\$(?:2[aby]|6|apr1|argon2\w++)\$[\w$./+=,]{30,}+) | (?:hooks\.slack\.com/\w++|/webhooks/\d++)/([\w/-]{20,}+)
  - name: private key
    at: [private key]
    regex: |
      PRIVATE\x20KEY(?:\x20BLOCK)?+----- (?<=BEGIN[A-Z\x20]{12,30}-----) (?:\s++Proc-Type.*+\s++DEK-Info.*+|\s++Version:.*+)?+ \s*+ ([\w+/=\\\s>]*[\w=])
  - name: private key whose start was cut off
    at: ["[…]"]
    regex: |
      \[…\]\s*+ ([\w+/=\\\s>]++) -----END[A-Z\x20]{1,12}?PRIVATE
  - name: private key pasted without its first line
    run: {length: 32, letters: true}
    regex: |
      ([\w+/=\\\s>]{32,4000}+) -----END[A-Z\x20]{1,12}?PRIVATE
  - name: e-mail address
    at: ["@", "%40"]
    # Not `logo@2x.png`, `pkg@1.2.3`, `git@host:repo`, a prompt, or the user and host of a URL.
    regex: |
      (?<= (?<![\w.+\xc0-\u024f-]) ([\w.+\xc0-\u024f-]{1,64}) ) (?<!\Wgit|://[\w.+-]{1,40}|://[\w.-]{0,30}:[^\s/]{1,40})
      ( (?:@|%40) (?!\dx\.) [\w\xc0-\u024f-]++ (?:\.[\w-]++){0,5} \.(?!png|jpg|service|dex|local\b)[A-Za-z]{2,24}+ ) (?![\w(@-]|\.[a-z]{2}|:[~/\w])
  - name: card number
    run: {length: 4, letters: false}
    regex: '[2-6](?<![\w.:/#-].)(?<!\d{4}\x20.)(?:\d{3}(?:[\x20-]\d{4}){3}|[47]\d\d[\x20-]?\d{6}[\x20-]?\d{5}(?<=3.{14,16})|(?<=[456])\d{15})(?![\w-]|[.\x20]\d{3})'
    check: luhn
