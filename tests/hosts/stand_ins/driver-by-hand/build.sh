# Debian's real driver as an administrator installs it, before the security updates and with one kernel's headers alone.
export DEBIAN_FRONTEND=noninteractive
sed -i 's/ main$/ main contrib non-free non-free-firmware/' /etc/apt/sources.list
cp /etc/apt/sources.list /tmp/sources.list
sed -i '/-security\|-updates/d' /etc/apt/sources.list
apt-get update -qq
apt-get install -qq --yes --no-install-recommends tiny-initramfs linux-image-cloud-amd64 >/dev/null
mv /tmp/sources.list /etc/apt/sources.list
printf 'Package: *nvidia* libcuda* libnv* linux-*\nPin: release l=Debian-Security\nPin-Priority: -1\n' > /etc/apt/preferences.d/old
apt-get update -qq
apt-get install -qq --yes --no-install-recommends "linux-headers-$(ls /lib/modules)" nvidia-kernel-dkms nvidia-smi libcuda1
rm /etc/apt/preferences.d/old
apt-get clean
