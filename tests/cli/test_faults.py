"""Signals, full disks and closed pipes leave no process and no partial file behind."""

import os
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from common import DEVK, KERNEL, CommandTest


def descendants(process):
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(word) for path in lists for word in path.read_text().split()]
    return children + [found for child in children for found in descendants(child)]


class Faults(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("k.c", KERNEL)
        self.write("out", "old")

    def start_endless(self, *words, workers=1):
        """Returns once the compile is reading a pipe that never ends."""
        os.mkfifo(self.folder / "pipe")
        command = subprocess.Popen(
            [DEVK, self.write("k.c", '#include "pipe"\n'), "-o", "out", *words],
            cwd=self.folder,
            env=self.env,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(command.kill)
        self.enterContext(open(self.folder / "pipe", "w"))
        self.wait_until(lambda: len(descendants(command.pid)) == workers)
        return command, descendants(command.pid)

    def finish(self, command, workers, status):
        log = command.communicate(timeout=60)[1]
        self.assertEqual(command.returncode, status, log)
        self.wait_until(lambda: not any(Path(f"/proc/{pid}/exe").exists() for pid in workers))
        (self.folder / "pipe").unlink()
        self.expect_untouched()
        return log

    def expect_untouched(self):
        self.assertEqual(sorted(os.listdir(self.folder)), ["k.c", "out"])
        self.assertEqual((self.folder / "out").read_text(), "old")

    def test_a_killed_worker_is_a_fault_that_says_how_to_reproduce_it(self):
        for number in signal.SIGKILL, signal.SIGSEGV:
            command, workers = self.start_endless()
            os.kill(workers[0], number)
            log = self.finish(command, workers, 3)
            self.assertRegex(log, r"(?s)error: .*ended unexpectedly.*note: .*reproduce")

    def test_ctrl_c_and_a_killed_command_end_every_worker(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            words = "--emit=header", "--arch=sm_80,sm_90", "-j2"
            command, workers = self.start_endless(*words, workers=2)
            os.killpg(command.pid, number)
            self.assertEqual(self.finish(command, workers, -number), "")

    def test_the_time_limit_is_a_refusal(self):
        os.mkfifo(self.folder / "pipe")
        done = self.devk("k.c", "-include", "pipe", "--time-limit=1", "-o", "out", status=1)
        self.assertIn("error: the compile takes over 1 s", done.stderr)
        (self.folder / "pipe").unlink()
        self.expect_untouched()

    def test_a_full_disk(self):
        def full():
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

        for target in "nvptx", "amdgpu", "spirv", "cpu":
            done = self.devk("k.c", "--target", target, "-o", "out", status=1, preexec_fn=full)
            self.assertRegex(done.stderr, "error: .*large")
            self.expect_untouched()
        self.assertIn("No space", self.devk("k.c", "-o", "/dev/full", status=1).stderr)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        streams = {"capture_output": False, "stdout": writer, "stderr": subprocess.PIPE}
        for words in ("k.c", "-o", "-"), ("list", "k.c"), ("--help",):
            self.assertIn("error: cannot write", self.devk(*words, status=1, **streams).stderr)

    def test_a_named_pipe_and_a_descriptor_are_written_in_place(self):
        code = self.ptx(KERNEL)
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.devk("k.c", "-o", "pipe")
        with open(reader) as pipe:
            self.assertEqual(pipe.read(), code)
        with open(self.folder / "out", "a") as log:
            self.devk("k.c", "-o", "/dev/stdout", capture_output=False, stdout=log)
        self.assertEqual((self.folder / "out").read_text(), "old" + code)

    def test_a_caller_that_ignores_sigchld(self):
        def ignore():
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        self.assertIn(".entry k", self.devk("k.c", "-o", "-", preexec_fn=ignore).stdout)


if __name__ == "__main__":
    unittest.main()
