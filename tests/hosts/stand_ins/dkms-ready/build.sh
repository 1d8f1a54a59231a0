# Has all that NVIDIA's stand-in driver and toolkits need of Debian, and none of its lists, so that apt runs are short.
apt-get update --quiet
DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
    linux-image-cloud-amd64 linux-headers-cloud-amd64 g++ libxml2 xz-utils
apt-get clean
rm -rf /var/lib/apt/lists/* /etc/apt/sources.list.d/* /usr/src/nvidia-*
: > /etc/apt/sources.list
