# Nothing includes it.
wary: 1
