# Debian's real Docker, containerd and podman under systemd, on a host that can play one with GPUs.
# It runs on the machine's own network, so nothing in it may listen there, or set up a bridge or a firewall.
apt-get update --quiet
DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
    systemd dbus docker.io containerd podman crun runc busybox-static
apt-get clean
rm -r /var/lib/apt/lists/*
systemctl mask ssh.service ssh.socket systemd-networkd.service systemd-networkd.socket systemd-timesyncd.service \
    systemd-sysctl.service systemd-modules-load.service systemd-binfmt.service getty.target apt-daily.timer apt-daily-upgrade.timer
echo 'DOCKER_OPTS="--bridge=none --iptables=false --ip-forward=false --ip-masq=false --storage-driver=vfs"' > /etc/default/docker
printf '[storage]\ndriver = "vfs"\nrunroot = "/run/containers/storage"\ngraphroot = "/var/lib/containers/storage"\n' > /etc/containers/storage.conf
