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

# Usage: need_cargo_tool NAME VERSION [OPTION...]. Optimising most tools takes longer than it saves.
need_cargo_tool() {
    CARGO_PROFILE_DEV_DEBUG=false cargo install "$1" --quiet --locked --debug --version "$2" --root "$CARGO_TARGET_DIR/tools" "${@:3}"
    PATH="$CARGO_TARGET_DIR/tools/bin:$PATH"
}

# Makes an empty folder for one download, and prints where it is. Usage: new_download NAME
new_download() {
    local folder
    folder=$CARGO_TARGET_DIR/downloads/flipmine-$(package_version)-$1
    rm -rf "$folder" "$folder".*
    mkdir -p "$folder"
    echo "$folder"
}

# Replaces a folder with its archive, and prints where that is.
pack_download() {
    tar --create --xz --owner 0 --group 0 --file "$1.tar.xz" --directory "${1%/*}" "${1##*/}"
    rm -r "$1"
    echo "$1.tar.xz"
}

# Where rustup cannot add a target, conda-forge has a toolchain with it.
need_rust_target() {
    local toolchain="$CARGO_TARGET_DIR/cross-toolchain" action=create
    [ ! -d "$(rustc --print sysroot)/lib/rustlib/$1" ] || return 0
    [ ! -d "$toolchain" ] || { PATH="$toolchain/bin:$PATH" && action=install; }
    [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ] || { [ $action = create ] && rustup target add "$1"; } || {
        micromamba $action -y -p "$toolchain" -c conda-forge rust=1.94.0 "rust-std-$1=1.94.0"
        PATH="$toolchain/bin:$PATH"
    }
}

# Makes FOLDER/system, a Debian that gets nothing but what the packages declare. Usage: make_bare_system FOLDER RELEASE PACKAGE...
make_bare_system() {
    local folder=$1 release=$2
    shift 2
    mkdir -p "$folder"
    mmdebstrap --quiet --variant=apt --hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount "${@/#/--include=}" \
        "$release" "$folder/system"
}

# Makes FOLDER/bin run that system's games inside it.
wrap_bare_system() {
    local system=$1/system program
    for program in "$system"/usr/games/flipmine*; do
        # The mounts, through which the displays are reached, end with the program.
        install -D /dev/stdin "$1/bin/${program##*/}" <<END
#!/bin/sh
exec unshare --mount sh -ec 'for shared in /tmp /dev /proc; do mount --rbind \$shared $system\$shared; done
    exec chroot $system /usr/games/${program##*/} "\$@"' sh "\$@"
END
    done
}
