# shellcheck shell=bash
# Sourced by .ci/run, and by the scripts in tests/checks, benches and packaging.

export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/flipmine/target}"
export PYTHONDONTWRITEBYTECODE=1
if [ -d ../shared/data ]; then
    export FLIPMINE_REFERENCE_DATA="$PWD/../shared/data"
fi

# What the window, and the scripts that look at it, need.
DESKTOP_PACKAGES=(xvfb xdotool libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 weston libgl1-mesa-dri imagemagick)

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_packages() {
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        as_root apt-get update
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
    fi
}

debian_release() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

package_version() {
    cargo pkgid | sed 's/.*[#@]//'
}

need_python_tools() {
    local tools="$CARGO_TARGET_DIR/python"
    [ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --requirement .ci/requirements.txt "$@"
    PATH="$tools/bin:$PATH"
}

# Where rustup cannot add a target, conda-forge has a toolchain with it.
need_rust_target() {
    local toolchain="$CARGO_TARGET_DIR/cross-toolchain" action=create
    [ ! -d "$toolchain" ] || { PATH="$toolchain/bin:$PATH" && action=install; }
    [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ] || { [ $action = create ] && rustup target add "$1"; } || {
        micromamba $action -y -p "$toolchain" -c conda-forge rust=1.94.0 "rust-std-$1=1.94.0"
        PATH="$toolchain/bin:$PATH"
    }
}

# Installs packages in a bare Debian that gets nothing but what they declare, and makes FOLDER/bin run their programs
# there. Usage: install_in_bare_system FOLDER PACKAGE...
install_in_bare_system() {
    local folder=$1 system=$1/system program
    shift
    mkdir -p "$folder"
    mmdebstrap --quiet --variant=apt --hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount "${@/#/--include=}" \
        "$(debian_release)" "$system"
    for program in "$system"/usr/games/*; do
        # The mounts, through which the displays are reached, end with the program.
        install -D /dev/stdin "$folder/bin/${program##*/}" <<END
#!/bin/sh
exec unshare --mount sh -ec 'for shared in /tmp /dev /proc; do mount --rbind \$shared $system\$shared; done
    exec chroot $system /usr/games/${program##*/} "\$@"' sh "\$@"
END
    done
}
