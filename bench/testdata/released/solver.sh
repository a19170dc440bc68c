#!/bin/sh
grep -q dominoes "$2" || exit 1
echo '{"status": "solved", "solution": [[0, 0, 0], [1, 0, 0]], "stats": {"nodes": 2}}'
