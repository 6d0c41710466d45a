# Which of the cluster's own endpoints `deploy` takes when the settings name none: the newest current one
# whose id holds the first fragment that any has. Small models suffice, as code checks what they write.
completion: [haiku, flash-completion, -mini, flash, sonnet, gp-llm, ""]
embedding: [jina-embeddings-v5-text-small, jina-embeddings, elser-2-elastic, ""]
