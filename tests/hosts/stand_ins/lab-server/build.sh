# A lab's server. `tester` is its administrator, with a strict umask and a password for sudo; ada and bob are users.
apt-get update --quiet
export DEBIAN_FRONTEND=noninteractive
apt-get install --quiet --yes --no-install-recommends environment-modules
# The two conflict, so a test that wants Lmod puts it in the other's place.
apt-get install --quiet --yes --no-install-recommends --download-only lmod
printf 'Defaults umask=0027, umask_override\ntester ALL=(ALL) ALL\n' > /etc/sudoers.d/tester
echo tester:sesame | chpasswd
for user in ada bob; do useradd --create-home --shell /bin/bash "$user"; done
chmod 700 /home/*
