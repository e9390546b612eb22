wary: 1
profiles:
  sentry: {extends: nobody}
