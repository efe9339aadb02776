#!/usr/bin/env bash
# Installs the programs that the tests need. Does nothing when all are there.
set -euo pipefail

# A Debian package, then a program or file that shows that it is installed.
tools=(
  "ffmpeg ffmpeg"
  "sox sox"
  "flite flite"
  "parallel parallel"
  "chromium chromium"

  "socat socat"

  "alsa-utils arecord"

  "praat praat_nogui"
  "procps pgrep"

  "libopenblas0-pthread /usr/lib/*/libopenblas.so.0"
  "gcc gcc"
  "make make"
  "gcc-arm-none-eabi arm-none-eabi-gcc"
  "libnewlib-arm-none-eabi /usr/lib/arm-none-eabi/*lib/rdimon.specs"
  "gcc-arm-linux-gnueabihf arm-linux-gnueabihf-gcc"
  "libc6-dev-armhf-cross /usr/arm-linux-gnueabihf/lib/libc.a"
  "gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc"
  "libc6-dev-arm64-cross /usr/aarch64-linux-gnu/lib/libc.a"
  "libsimde-dev /usr/include/simde/wasm/simd128.h"
  "libsodium-dev /usr/include/sodium.h"
  "qemu-user qemu-arm"
  "qemu-system-arm qemu-system-arm"
)

bash "$(dirname "$0")/install-c-tools.sh"

missing=()
for tool in "${tools[@]}"; do
  read -r package proof <<<"$tool"
  command -v "$proof" >/dev/null || compgen -G "$proof" >/dev/null || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The tests need these programs (by their Debian names). Install them and try again: ${missing[*]}" >&2
  exit 1
fi
echo "Installing what the tests need: ${missing[*]}" >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
