needs: articles
description: Knowledge articles by symptom, whether or not a case links them.
params:
  text: {type: string, description: Symptom}
