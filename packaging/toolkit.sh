# shellcheck shell=bash disable=SC2034
# Finds or fetches a CUDA toolkit that suits the cards and the driver.
# A card is its compute capability without the point: 75.

own_toolkit=${XDG_CACHE_HOME:-$HOME/.cache}/warpgauge/cuda-13.0

# WSL2 keeps it outside the PATH of some shells.
smi() {
    PATH=$PATH:/usr/lib/wsl/lib nvidia-smi "$@" 2>/dev/null
}

has_nvidia_card() {
    local device
    for device in /sys/bus/pci/devices/*; do
        grep -qsx 0x10de "$device/vendor" && grep -qs ^0x03 "$device/class" && return
    done
    [[ -e /dev/nvidiactl || -e /usr/lib/wsl/lib/libcuda.so.1 ]]
}

nvcc_candidates() {
    if [[ -n ${CUDACXX:-} ]]; then
        command -v "$CUDACXX"
        return
    fi
    command -v nvcc
    printf '%s/bin/nvcc\n' "${CUDA_HOME:-/usr/local/cuda}" "${CUDA_PATH:-/opt/cuda}" /usr/local/cuda /opt/cuda
    printf '%s/bin/nvcc\n' /usr/local/cuda-* | sort -rV
    printf '%s/bin/nvcc\n' "${CONDA_PREFIX:-/usr}" /usr/lib/nvidia-cuda-toolkit "$own_toolkit"
}

# Whether an nvcc is CUDA 12 or later, has code for every card, and makes programs that the driver can run.
suits() {
    [[ -x $1 && $("$1" --version) =~ release\ ([0-9]+) ]] || return
    ((BASH_REMATCH[1] >= 12)) || return
    ((driver == 0 || driver >= (BASH_REMATCH[1] == 12 ? 525 : 580))) || return
    local card known
    known=$("$1" --list-gpu-arch)
    for card in "${cards[@]}"; do
        grep -qx "compute_$card" <<<"$known" || return
    done
}

# NVIDIA publishes all of CUDA 13 that the build needs as Python wheels, which need no root.
fetch_toolkit() {
    say "No suitable CUDA toolkit is installed. Fetching CUDA 13.0 (about 600 MB) into $own_toolkit."
    python3 -m pip --version &>/dev/null || install_packages python3-pip
    rm -rf "$own_toolkit" "$own_toolkit.part"
    python3 -m pip install --quiet --no-cache-dir --target "$own_toolkit.part" \
        'cuda-toolkit[nvcc,nvvm,crt,cudart,cccl,cublas]==13.0.*' >&2 || return
    local files=$own_toolkit.part/nvidia/cu13
    # The names that a toolkit has and wheels cannot carry.
    ln -s lib "$files/lib64" && ln -s libcudart.so.13 "$files/lib/libcudart.so" && mv "$files" "$own_toolkit" || return
    rm -rf "$own_toolkit.part"
}

explain_toolkit() {
    local version=$1 repository
    # shellcheck source=/dev/null
    repository=$(source /etc/os-release && echo "$ID${VERSION_ID//./}")
    [[ ! -d /usr/lib/wsl/lib ]] || repository=wsl-ubuntu
    fail "This GPU and driver need CUDA ${version/-/.}, and no toolkit here suits them. To install it:" \
        "  wget https://developer.download.nvidia.com/compute/cuda/repos/$repository/$(uname -m | sed s/aarch64/sbsa/)/cuda-keyring_1.1-1_all.deb" \
        "  sudo dpkg -i cuda-keyring_1.1-1_all.deb && sudo apt-get update" \
        "  sudo apt-get install cuda-nvcc-$version libcublas-dev-$version" \
        "That leaves the driver alone. Then run this again. To use the processor only, set WARPGAUGE_CUDA=OFF." \
        "Without root, install micromamba, mamba or conda instead: CUDA 12.9 then comes from conda-forge."
}

# CMake cannot change compiler in a folder that it has configured. The arguments are a folder, a language and a compiler.
is_configured_with() {
    grep -qsxE "CMAKE_$2_COMPILER:[A-Z]+=$3" "$1/CMakeCache.txt"
}

find_suitable_nvcc() {
    local candidate
    while read -r candidate; do
        if suits "$candidate"; then
            nvcc=$candidate
            say "Building with $nvcc."
            return
        fi
    done < <(nvcc_candidates || true)
    [[ -z ${CUDACXX:-} ]] || fail "CUDACXX is $CUDACXX, which is not an nvcc that suits this GPU and driver."
    return 1
}

# Sets nvcc, and architectures to machine code for every card that it knows, with PTX for later ones.
choose_release_toolkit() {
    driver=0 cards=()
    if ! find_suitable_nvcc; then
        fetch_toolkit || fail "CUDA could not be fetched. Name an nvcc with CUDACXX."
        nvcc=$own_toolkit/bin/nvcc
    fi
    # Left out on x86: those that exist only beside an Arm processor.
    local arm_only='53|62|72|87|88|101|110|121'
    [[ $(uname -m) == x86_64 ]] || arm_only=''
    architectures=$("$nvcc" --list-gpu-arch | sed -n 's/^compute_//p' | grep -vxE "$arm_only" | sort -n | sed '$!s/$/-real/' | paste -sd';')
}

# Sets nvcc, which is empty for a build without CUDA, and architectures, which is empty if there is no card to ask.
# The arguments are the command that starts again, should only conda have a toolkit.
choose_toolkit() {
    nvcc='' architectures='' driver=0 cards=()
    if [[ ${WARPGAUGE_CUDA:-} == OFF ]]; then
        say "Building without CUDA, as WARPGAUGE_CUDA=OFF asks."
        return
    fi
    if [[ $(smi --query-gpu=driver_version --format=csv,noheader) =~ ^([0-9]+)\. ]]; then
        driver=${BASH_REMATCH[1]}
        mapfile -t cards < <(smi --query-gpu=compute_cap --format=csv,noheader | grep -xE '[0-9]+\.[0-9]' | tr -d . | sort -nu)
        ((driver >= 525)) || fail "The NVIDIA driver is version $driver, and Warpgauge needs 525 or later." \
            "Update it. If the card is too old for that, set WARPGAUGE_CUDA=OFF to reach it through OpenCL."
    elif has_nvidia_card; then
        say "This machine has an NVIDIA GPU, but no working driver, so only the processor can be measured." \
            "Install the driver (Ubuntu: sudo ubuntu-drivers install; Debian: the nvidia-driver package from non-free)," \
            "restart, and run this again."
    fi
    architectures=${CUDAARCHS:-$(IFS=';' && echo "${cards[*]}")}

    if find_suitable_nvcc; then
        return
    elif ((driver == 0)); then
        say "There is no NVIDIA driver and no CUDA toolkit, so this build is without CUDA and uses the processor."
    elif ((driver < 580 || ${cards[0]:-75} < 75)); then
        go_on_in_conda "$@"
        explain_toolkit 12-9
    elif fetch_toolkit && suits "$own_toolkit/bin/nvcc"; then
        nvcc=$own_toolkit/bin/nvcc
    else
        explain_toolkit 13-0
    fi
}
