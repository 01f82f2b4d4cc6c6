"""Machines on a network of their own: network namespaces, joined by veth pairs."""

import subprocess

from tests.harness.programs import program, unshare


class Machine:
    """It has only loopback until it is plugged in, and none of this computer's interfaces."""

    def __init__(self, beside=None):
        """Machines that are to be joined must share a user namespace: make one `beside` another."""
        apart = [*beside.run_there, "unshare", "-n"] if beside else unshare("-n")
        self._holder = subprocess.Popen(
            [*apart, "sh", "-c", "$0 link set lo up && echo up && exec cat", program("ip")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline() == b"up\n", "unshare could not make a namespace"
        self.run_there = [program("nsenter"), f"--target={self._holder.pid}", "-U", "-n"]
        self.run_there += ["--preserve-credentials"]

    def run(self, *command):
        return subprocess.check_output([*self.run_there, *command], text=True)

    def ip(self, *commands):
        subprocess.run(
            [*self.run_there, program("ip"), "-batch", "-"],
            input="\n".join(commands),
            text=True,
            check=True,
        )

    def plug(self, name, address, other, other_address):
        """Run a cable to another machine, where the interface has the same name."""
        self.ip(f"link add {name} type veth peer name {name} netns {other._holder.pid}")
        for machine, own in ((other, other_address), (self, address)):
            machine.ip(f"address add {own}/24 dev {name}", f"link set {name} up")

    def close(self):
        self._holder.communicate()
