# shellcheck shell=bash
# The route for machines that apt cannot serve: all of environment.yml, from conda-forge, without root.

own_environment=${XDG_CACHE_HOME:-$HOME/.cache}/warpgauge/conda

in_own_environment() {
    [[ -n ${CONDA_PREFIX:-} && $CONDA_PREFIX -ef $own_environment ]]
}

# Prints the first of the three programs that is here. A shell that is set up for one may have it only as a function.
conda_program() {
    local name
    for name in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
        command -v "$name" && return
    done
}

# Runs a command inside the environment, in place of this script. Returns only if there is no program to make it with.
go_on_in_conda() {
    local program
    program=$(conda_program) || return 0
    if ! cmp -s packaging/environment.yml "$own_environment/environment.yml"; then
        say "Making a conda-forge environment with the compiler, CUDA 12 and Qt (over 3 GB) in $own_environment."
        rm -rf "$own_environment"
        CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
            "$program" env create --prefix "$own_environment" --file packaging/environment.yml >&2 ||
            fail "The environment could not be made."
        cp packaging/environment.yml "$own_environment/"
    fi
    # These are what activating it would run. `conda run` would hold the output back until the end.
    export CONDA_PREFIX=$own_environment PATH=$own_environment/bin:$PATH CUDACXX=$own_environment/bin/nvcc
    # shellcheck disable=SC2016
    exec bash -c 'for file in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$file" >/dev/null; done; exec "$@"' bash "$@"
}
