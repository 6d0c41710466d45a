description: The alias of the KI index, and the prefix of all that is installed.
expected: up to 32 lower-case letters, digits, `-` and `_`, starting with a letter and ending with a letter or digit
type: string
pattern: '^[a-z](?:[a-z0-9_-]{0,30}[a-z0-9])?$(?!\n)'
default: support-ki
