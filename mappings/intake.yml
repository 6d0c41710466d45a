# Nothing is stored here: the pipeline sends each document on. With no fields and a strict mapping,
# a document that it did not send on is refused, so raw case text cannot come to rest.
settings:
  index:
    default_pipeline: << pipeline | json >>
mappings:
  dynamic: strict
