#!/usr/bin/env bash
# Runs the Bevy example $1 on the current display, holds W until it has walked 5 m, and saves its picture as $2.
set -euo pipefail
"$1" &
trap 'kill $!' EXIT
window=$(timeout 300 xdotool search --sync --name 'isoterra at')
metres_south() { xdotool getwindowname "$window" | sed 's/.*, //'; }

start=$(metres_south)
xdotool windowfocus "$window" keydown w
until [ $((start - $(metres_south))) -ge 5 ]; do
  [ $SECONDS -lt 600 ]
  sleep 1
done
xdotool keyup w
# Software drivers take a while over the last shaders.
sleep 30
import -window root "$2"
echo "walked from $start to $(metres_south) m south of the centre"
