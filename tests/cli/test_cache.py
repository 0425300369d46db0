"""The cache: what hits, what must not, and what happens when its folder misbehaves."""

import os
import resource
import shutil
import subprocess
import time
import unittest
from pathlib import Path
from unittest import mock

import common
from common import KERNEL, CommandTest

USES_VALUE = "[[clang::device_kernel]] void k(int *p) { *p = VALUE; }\n"
INCLUDES_VALUE = '#include "value.h"\n' + USES_VALUE


class CacheTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.cache = Path(self.env["DEVK_CACHE_DIR"]) / "new/folder"
        self.env["DEVK_CACHE_DIR"] = str(self.cache)

    def is_hit(self, *words, **more):
        """The loader names every program that starts."""
        done = self.devk(
            *words, env=self.env | {"LD_DEBUG": "files", "DEVK_WORKER_STDERR": "1"}, **more
        )
        return "devk-worker" not in done.stderr

    def expect(self, value, source, *words):
        """Compiles once to see the value, and again to see that it was kept."""
        self.assertRegex(self.ptx(source, *words), rf", {value};")
        self.assertTrue(self.is_hit("k.c", *words, "-o", "-"))

    def results(self):
        return sorted(self.cache.glob("*.result"))

    def test_a_hit_replays_code_warnings_and_depfile(self):
        self.write("value.h", "#warning careful\n#define VALUE 41\n")
        self.write("k.c", INCLUDES_VALUE)
        first = self.devk("k.c", "-o", "a.ptx", "-MD", "-MT", "x")
        second = self.devk("k.c", "-o", "b.ptx", "-MF", "b.d", "-MT", "x", "-j", 1)
        self.assertEqual(len(self.results()), 1)
        self.assertIn("careful", first.stderr)
        self.assertEqual(first.stderr, second.stderr)
        self.assertIn("value.h", (self.folder / "b.d").read_text())
        for suffix in ".ptx", ".d":
            both = [(self.folder / (name + suffix)).read_text() for name in "ab"]
            self.assertEqual(*both)
        self.assertTrue(self.is_hit("k.c", "-o", "c.ptx"))
        self.assertFalse(self.is_hit("k.c", "-o", "c.ll"))
        self.assertFalse(self.is_hit("k.c", "-o", "c.ptx", "--no-cache"))

    def test_options_count_even_if_their_values_look_like_other_options(self):
        self.write("-o/value.h", "#define VALUE 41\n")
        self.write("-j/value.h", "#define VALUE 42\n")
        self.expect(41, INCLUDES_VALUE, "-I", "-o")
        self.expect(42, INCLUDES_VALUE, "-I", "-j")

    def test_an_edit_that_keeps_size_and_time_is_seen_and_can_be_undone(self):
        for value in 41, 42:
            os.utime(self.folder / self.write("value.h", f"#define VALUE {value}\n"), (1, 1))
            self.expect(value, INCLUDES_VALUE)
        self.write("value.h", "#define VALUE 41\n")
        self.assertTrue(self.is_hit("k.c", "-o", "-"))
        self.expect(41, INCLUDES_VALUE)

    def test_a_new_header_shadows_an_old_one(self):
        for value, folder in (41, "late"), (42, "early"), (43, "."):
            self.write(f"{folder}/value.h", f"#define VALUE {value}\n")
            self.expect(value, INCLUDES_VALUE, "-Iearly", "-Ilate")

    def test_has_include(self):
        source = "#if __has_include(<a/b.h>)\n#define VALUE 42\n#else\n#define VALUE 41\n#endif\n"
        self.expect(41, source + USES_VALUE, "-I.")
        self.write("a/b.h", "")
        self.expect(42, source + USES_VALUE, "-I.")
        (self.folder / "a/b.h").unlink()
        self.expect(41, source + USES_VALUE, "-I.")

    def test_embed(self):
        for value in 41, 42:
            self.write("data", bytes([value]))
            self.expect(value, 'enum { VALUE =\n#embed "data"\n};\n' + USES_VALUE)

    def test_a_link_that_becomes_a_copy_defeats_pragma_once(self):
        self.write("a.h", "#pragma once\n+ 21\n")
        (self.folder / "b.h").symlink_to("a.h")
        source = 'enum { VALUE = 0\n#include "a.h"\n#include "b.h"\n};\n' + USES_VALUE
        self.expect(21, source)
        (self.folder / "b.h").unlink()
        shutil.copy(self.folder / "a.h", self.folder / "b.h")
        self.expect(42, source)

    def test_the_clock_and_devices_are_not_cached(self):
        for macro in "__TIME__", "__DATE__", "__TIMESTAMP__":
            self.ptx("#define GLUE(a, b) a##b\n" + USES_VALUE, f"-DVALUE=GLUE(_, {macro[1:]})[1]")
        self.ptx('#include "/dev/null"\n' + KERNEL)
        self.assertEqual(self.results(), [])

    def test_source_date_epoch_sets_the_clock(self):
        self.env["SOURCE_DATE_EPOCH"] = "86400"
        self.assertIn('"Jan  2 1970"', self.ptx("__DATE__", "-E"))

    def test_a_changed_installation_is_seen(self):
        built, copy = Path(common.DEVK).parents[1], self.folder / "copy"
        shutil.copytree(built / "bin", copy / "bin")
        shutil.copytree(built / "lib", copy / "lib")
        self.enterContext(mock.patch("common.DEVK", copy / "bin/devk"))
        source = "#include <math.h>\n[[clang::device_kernel]] void k(float *p) { *p = sinf(*p); }"
        self.ptx(source)
        for name in "libdevk.so.0", "devk/devk-worker", "devk/devk-attr.so", "devk/nvptx/sinf.bc":
            self.assertTrue(self.is_hit("k.c", "-o", "-"))
            with open(copy / "lib" / name, "ab") as file:
                file.write(bytes(4))
            self.assertFalse(self.is_hit("k.c", "-o", "-"), name)

    def test_libdevice_is_looked_up_anew(self):
        pieces = Path(common.DEVK).parents[1] / "lib/devk/nvptx"
        self.write("kit/nvvm/libdevice/libdevice.10.bc", (pieces / "sinf.bc").read_bytes())
        self.env["CUDA_HOME"] = "kit"
        self.expect(7, KERNEL, "--math=libdevice")
        self.env["CUDA_HOME"] = "gone"
        self.assertIn("gone/nvvm", self.refusal(KERNEL, "--math=libdevice"))

    def test_damage_is_a_miss_and_is_repaired(self):
        good = self.ptx(KERNEL)
        damages = (
            lambda b: b"",
            lambda b: b[:-9],
            lambda b: b.replace(b"7;", b"8;").replace(b"k.c", b"j.c"),
        )
        for pattern in "*.result", "*.lookups":
            for damage in damages:
                (path,) = self.cache.glob(pattern)
                path.write_bytes(damage(path.read_bytes()))
                self.assertEqual(self.ptx(KERNEL), good)
                self.assertTrue(self.is_hit("k.c", "-o", "-"))

    def test_entries_are_private_and_others_are_not_believed(self):
        self.ptx(KERNEL)
        for path in self.cache, *self.cache.iterdir():
            self.assertEqual(path.stat().st_mode & 0o077, 0, path)
        self.results()[0].chmod(0o666)
        self.assertFalse(self.is_hit("k.c", "-o", "-"))

    def test_a_folder_that_cannot_be_written_is_no_failure(self):
        def full():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

        done = self.devk(self.write("k.c", KERNEL), "-o", "-", preexec_fn=full)
        self.assertEqual((".entry k" in done.stdout, done.stderr), (True, ""))
        for folder in "k.c/cache", "/proc/devk":
            self.env["DEVK_CACHE_DIR"] = folder
            self.assertEqual(self.ptx(KERNEL), done.stdout)

    def test_many_processes_agree(self):
        command = [common.DEVK, self.write("k.c", KERNEL), "-o", "-"]
        started = [
            subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE)
            for _ in range(32)
        ]
        outputs = {(process.communicate()[0].decode(), process.wait()) for process in started}
        self.assertEqual(outputs, {(self.ptx(KERNEL, "--no-cache"), 0)})
        self.assertEqual(len(self.results()), 1)

    def test_the_least_recently_used_goes_first(self):
        self.env["DEVK_CACHE_MB"] = "1"
        for name in "abcd":
            self.write(f"{name}.c", name * 280_000)
        for name in "abcad":
            self.devk(f"{name}.c", "-E")
            time.sleep(0.02)
        self.assertLessEqual(sum(path.stat().st_size for path in self.cache.iterdir()), 1 << 20)
        self.assertEqual([self.is_hit(f"{name}.c", "-E") for name in "acdb"], [1, 1, 1, 0])

    def test_stats_and_clear(self):
        self.assertIn("results  0", self.devk("cache", "stats").stdout)
        self.ptx(KERNEL)
        (self.cache / "notes.result").write_text("not devk's")
        self.assertIn(f"{self.cache}\nresults  1", self.devk("cache", "stats").stdout)
        self.assertIn("1 result,", self.devk("cache", "clear").stdout)
        self.assertEqual(os.listdir(self.cache), ["notes.result"])
        self.devk("cache", "empty", status=2)

    def test_the_default_folder(self):
        self.env |= {"DEVK_CACHE_DIR": "", "XDG_CACHE_HOME": "", "HOME": str(self.folder)}
        self.ptx(KERNEL, "--no-cache")
        self.assertEqual(os.listdir(self.folder), ["k.c"])
        self.ptx(KERNEL)
        self.env["XDG_CACHE_HOME"] = str(self.folder / "xdg")
        self.ptx(KERNEL)
        for folder in ".cache/devk", "xdg/devk":
            self.assertTrue(list((self.folder / folder).glob("*.result")))


if __name__ == "__main__":
    unittest.main()
