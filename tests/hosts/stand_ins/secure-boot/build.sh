# Debian's signed boot chain, from which vm.py makes an EFI partition, and what enrolling a key needs.
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends mokutil openssl >/dev/null
cd /tmp
apt-get download -qq shim-signed shim-helpers-amd64-signed grub-efi-amd64-signed
for package in *.deb; do dpkg-deb --extract "$package" unpacked; done
install -D unpacked/usr/lib/shim/shimx64.efi.signed /opt/esp/EFI/BOOT/BOOTX64.EFI
install unpacked/usr/lib/shim/mmx64.efi.signed /opt/esp/EFI/BOOT/mmx64.efi
install unpacked/usr/lib/grub/x86_64-efi-signed/grubx64.efi.signed /opt/esp/EFI/BOOT/grubx64.efi
rm -r unpacked ./*.deb /var/lib/apt/lists/*
