place: 3
needs: articles
description: Knowledge articles by symptom.
params:
  text: {type: string, description: Symptom}
