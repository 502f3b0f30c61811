# shellcheck shell=bash

# `wins DIFFICULTY STAGE SEEDS FLAG...` prints how many games the doctor wins, and how many were played.
wins() {
  local here unseen=()
  here=$(dirname "${BASH_SOURCE[0]}")
  # Stage 8 hides the bottles as it draws.
  (($2 == 8)) || unseen=(--with "$here/unseen.lua")
  "${PILLBOX:-pillbox}" sim "$here/../../scripts/modes/campaign" "${unseen[@]}" --stage "$2" --set "difficulty=$1" \
    --seeds "$3" ${JOBS:+--jobs "$JOBS"} "${@:4}" | awk 'NR == 1 { print $5, $7 }'
}
