# Model-written. With no `clean`, the text must stay as it is.
greeting, signature and quoted history:
  raw: |
    Hi Ines,

    The reload fixed it.

    Kind regards,
    Marit Solheim
    Platform Lead | Norvale Freight
    +47 555 01 00

    On Mon, 14 Sep 2026 at 07:32, Ines Valcourt <ines@larkspur.example>
    wrote:
    > Please reload.
  clean: The reload fixed it.
answers between quoted lines:
  raw: |
    On 14 Sep 2026, Ines wrote:
    > Which port?
    9443.
    > Since when?
    Since the migration.
  clean: |
    9443.
    Since the migration.
history under headers:
  raw: |
    It is the proxy.

    From: Ines Valcourt
    Sent: Monday, 14 September 2026
    Subject: RE: errors

    Is it the proxy?
  clean: It is the proxy.
a forwarded answer:
  raw: |
    Forwarding what our network team found.
    From: Network
    Date: Monday
    The firewall drops idle connections.
headers in code:
  raw: |
    The server answers:
    ```
    From: probe
    Date: today
    550 rejected
    ```
a quoted error:
  raw: |
    The vendor wrote:
    > error 17: bad magic
a statement after thanks:
  raw: |
    I ran it again.
    Thanks
    Reboot helped
versions after a sign-off:
  raw: |
    It crashes on start.
    Regards
    Ann
    SDK 5.2.0
a postscript:
  raw: |
    I will look tomorrow.
    Regards,
    Ann
    PS: Port 80 Works
German mail:
  raw: |
    Sehr geehrter Herr Brekke,
    der Neustart hat geholfen.
    Mit freundlichen Grüßen
    Greta Aldinger

    Am 26.10.2026 um 11:00 schrieb Tomas Brekke:
    > Bitte starten Sie neu.
  clean: der Neustart hat geholfen.
Japanese mail:
  raw: |
    山田様
    再起動で直りました。
    よろしくお願いいたします。
    星見書店 水瀬

    2026年11月4日(水) 14:30 Keiko Arden:
    > 再起動してください。
  clean: 再起動で直りました。
Arabic mail:
  raw: |
    مرحبا،
    تم حل المشكلة بعد إعادة التشغيل.
    مع التحية
    ليلى

    في 4 نوفمبر 2026، كتب الدعم:
    > أعد التشغيل.
  clean: تم حل المشكلة بعد إعادة التشغيل.
HTML mail:
  raw: >
    <html><head><style>p {color: red}</style></head><body><p>The limit was <b>1024</b> &amp; it&#8217;s &lt; 4096.</p>
    <div>On 4 Nov 2026, Odell wrote:</div><blockquote><p>Check the limit.</p></blockquote><p>Now it starts.</p></body></html>
  clean: |
    The limit was 1024 & it’s < 4096.
    Now it starts.
Jira markup:
  raw: |
    h3. Cause
    {color:red}Set {{max_files}}{color} as [the guide|https://kb.example/1] says, [~ann]. !shot.png|thumbnail!
    {code:xml}<table><b>1</b></table>{code}
  clean: |
    Cause
    Set `max_files` as the guide (https://kb.example/1) says, @ann.
    ```
    <table><b>1</b></table>
    ```
Markdown:
  raw: |
    <!-- Describe the problem -->
    **Actual** ![shot](https://files.example/1.png)result: see [the log](https://files.example/log).
  clean: "Actual result: see the log (https://files.example/log)."
types and XML in prose:
  raw: A List<String> in <Label>x</Label> fails if a < b.
indentation:
  raw: |
    Our settings:
    ```
    output:
      hosts: [a]
     ssl: true
    ```
control characters:
  raw: "\e[31mred\e[0m al\0ert \u202eback\U000E0041"
  clean: red alert back
what was struck out:
  raw: |
    ~I cannot reproduce this.~
    It fails in ~/app after ~5 s ~~on Linux~~everywhere.
  clean: It fails in ~/app after ~5 s everywhere.
