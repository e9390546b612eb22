# Holds `wary schema` to a real validator. The argument is the wary to test.
for python in /usr/bin/python3 python3; do
  if "$python" -c 'import jsonschema, yaml' 2> /dev/null; then
    exec "$python" tests/tuning/schema.py "$1"
  fi
done
echo 'SKIPPED: the schema check needs python3-jsonschema and python3-yaml'
