#!/usr/bin/env bash
# Which toolkit quickstart picks, with made-up cards, drivers and compilers.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset CUDACXX CUDAARCHS WARPGAUGE_CUDA

make_nvcc() {
    mkdir -p "$1/bin"
    printf '#!/bin/sh\necho "Cuda compilation tools, release %s,"\nprintf "compute_%%s\\n" %s\n' "$2" "$3" >"$1/bin/nvcc"
    chmod +x "$1/bin/nvcc"
}
make_nvcc "$scratch/11" 11.8 '61 75 86'
make_nvcc "$scratch/12" 12.4 '61 75 86 90'
make_nvcc "$scratch/13" 13.0 '75 86 90 120'

# outcome DRIVER CARDS TOOLKITS prints what is said and chosen. The driver "broken" is a card that has none.
# shellcheck disable=SC2317
outcome() (
    # shellcheck source=packaging/packages.sh
    source packaging/packages.sh
    # shellcheck source=packaging/toolkit.sh
    source packaging/toolkit.sh
    own_toolkit=$scratch/own version=$1 capabilities=$2 toolkits=$3
    smi() { if [[ $1 == *driver* ]]; then echo "$version"; else tr ' ' '\n' <<<"$capabilities"; fi; }
    has_nvidia_card() { [[ $version == broken ]]; }
    nvcc_candidates() { for name in $toolkits; do echo "$scratch/$name/bin/nvcc"; done; }
    fetch_toolkit() { make_nvcc "$own_toolkit" 13.0 '75 86 90 120'; }
    go_on_in_conda() { [[ $toolkits != *conda ]] || { echo "went on with [$*]" && exit; }; }
    if [[ $version == release ]]; then choose_release_toolkit; else choose_toolkit again; fi
    echo "chose [${nvcc#"$scratch/"}] for [$architectures]"
)

failed=0
expect() {
    local said
    said=$(outcome "$1" "$2" "$3" 2>&1) || said+=" status $?"
    [[ $said == *$4 ]] || { echo "FAIL: driver '$1', cards '$2', toolkits '$3': $said" && failed=1; }
}
expect 580.65 '9.0 8.6 9.0' '13 12' 'chose \[13/bin/nvcc] for \[86;90]'
expect 550.54 8.6 '13 12' 'chose \[12/bin/nvcc] for \[86]'
expect 580.65 6.1 '11 13 12' 'chose \[12/bin/nvcc] for \[61]'
expect 580.65 12.0 '11 12' 'chose \[own/bin/nvcc] for \[120]'
expect 580.65 6.1 13 'apt-get install cuda-nvcc-12-9*status 3'
expect 535.54 8.6 '' 'apt-get install cuda-nvcc-12-9*status 3'
expect 580.65 6.1 '13 conda' 'went on with \[again]'
expect 580.65 8.6 '13 conda' 'chose \[13/bin/nvcc] for \[86]'
expect release '' 13 'chose \[13/bin/nvcc] for \[75-real;86-real;90-real;120]'
expect release '' '' 'chose \[own/bin/nvcc] for \[75-real;86-real;90-real;120]'
expect 470.42 '' 12 'needs 525 or later*status 3'
expect broken '' '' 'no working driver*without CUDA*chose \[] for \[]'
expect '' '' '' 'without CUDA*chose \[] for \[]'
expect '' '' 13 'chose \[13/bin/nvcc] for \[]'
exit $failed
