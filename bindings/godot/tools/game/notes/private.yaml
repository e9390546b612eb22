# Not wary's, so it stays at home.
moods:
  wary: 1
