description: Reads a case's records, decides whether a model call is needed, and writes the prompt.
processors:
  - script:
      tag: read
      id: << released("read") | json >>
  - script:
      tag: decide
      id: << released("decide") | json >>
      params:
        prompt: << prompt | json >>
        evidence_chars: << evidence_chars >>
        refuse_restricted: << refuse_restricted | json >>
