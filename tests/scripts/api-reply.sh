#!/bin/sh
# Follow the guide's recipe on a reply of the API. Print the files that it makes, and rank them.
. tests/support/scratch.sh

cat >reply.json <<'JSON'
{"items": [
  {"answer_id": 11, "owner": {"display_name": "../A $(b)"},
   "body": "<h1>Dash, 12 bytes</h1>\n<pre><code>&quot;unscramble&quot;\n</code></pre>\n"},
  {"answer_id": 12, "owner": {}, "body": "<h1>Dash, 6 bytes</h1>\n<pre><code>echo 2\n</code></pre>\n"}
]}
JSON
sed -n '/^mkdir -p posts/,/^```/p' "$top/examples/judge/README.md" | sed '$d' | sh
verdicts posts
