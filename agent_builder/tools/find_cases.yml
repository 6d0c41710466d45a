description: Past support cases by symptom, with cause and fix. Null outcome means no summary.
params:
  text: {type: string, description: "Symptom, without names"}
  account: {type: string, description: "The client, if named", optional: true, defaultValue: ""}
  product: {type: string, description: If named, optional: true, defaultValue: ""}
  outcome: {type: string, description: "resolved, mitigated or unresolved", optional: true, defaultValue: ""}
