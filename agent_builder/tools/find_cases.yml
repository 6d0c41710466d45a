description: Past support cases by symptom, with account, cause and fix. Check each account. A null outcome means no summary exists.
params:
  text: {type: string, description: "Symptom, without names"}
  account: {type: string, description: "The client's name, whenever one is named", optional: true, defaultValue: ""}
  product: {type: string, description: Only if named, optional: true, defaultValue: ""}
  outcome: {type: string, description: "resolved, mitigated or unresolved", optional: true, defaultValue: ""}
