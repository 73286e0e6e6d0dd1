#!/bin/sh
# Read the Minecart ROM from the command line, and prove it.  Usage: sh command_line.sh NEW_FOLDER
set -eu
run=${1:?Name a new folder to keep the run in.}

tickproof up minecart-rom --lab example
export TICKPROOF_LAB=example
trap 'tickproof down' EXIT

tickproof init --program three-carts
tickproof validate
tickproof containers

for _cart in 1 2 3; do
    tickproof use 11 -54 -23
    tickproof step 200 --until rest
done

tickproof events --types block_use,entity_exit
tickproof run close --out "$run"
tickproof verify "$run"
