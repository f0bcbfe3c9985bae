# .venv/bin/activate reads this. `dvc exp run` stashes a changed workspace, which needs a committer.
# If Git knows none, name one. No author is named, so Git still asks who you are before a commit of your own.
if [ -z "${GIT_COMMITTER_EMAIL:-}" ] && ! { git config user.name && git config user.email; } >/dev/null 2>&1; then
  export GIT_COMMITTER_NAME=whychain GIT_COMMITTER_EMAIL=whychain@localhost
fi
