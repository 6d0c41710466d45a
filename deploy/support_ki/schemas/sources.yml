type: object
default: {}
