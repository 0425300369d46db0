"""The examples in the manual work, and its links lead somewhere."""

import json
import re
import subprocess
import unittest
from pathlib import Path

import opencl_tools
from common import DEVK, ROOT, CommandTest

PAGES = sorted(ROOT.glob("*.md")) + sorted(ROOT.glob("docs/*.md"))
LIBRARIES = Path(DEVK).parents[1] / "lib"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
COMMAND = re.compile(r"^(?:\$ )?(?:build/bin/)?(devk (?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


class Manual(CommandTest):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{Path(DEVK).parent}:{self.env['PATH']}"
        for name in "samples", "examples", "bench":
            (self.folder / name).symlink_to(ROOT / name)
        self.devices = re.findall(r"(\w+) +ok", self.devk("doctor").stdout)
        self.assertTrue("opencl" in self.devices or opencl_tools.MISSING)

    def shell(self, command):
        done = subprocess.run(
            ["bash", "-c", command], cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def run_program(self, text):
        link = f"-L'{LIBRARIES}' -Wl,-rpath,'{LIBRARIES}' -ldevk -ldevk-runtime"
        self.write("main.c", text)
        self.shell(f"gcc -Wall -Werror -I'{ROOT}/include' main.c {link} && ./a.out")

    def save_kernels(self, language, text):
        """The file is named after its first kernel, for the commands that follow."""
        is_opencl = re.search(r"^kernel void", text, re.M)
        suffix = ".ll" if language == "llvm" else ".cl" if is_opencl else ".c"
        first = self.kernels(text, name="k" + suffix)[0]["name"]
        self.write(first + suffix, text)
        if language == "c":
            self.devk(first + suffix, "-o", "-")

    def run_commands(self, language, text):
        for session in re.split(
            r"^(?=\$ )" if language == "console" else r"(?<=[^\\]\n)", text, flags=re.M
        ):
            found = COMMAND.match(session)
            if not found or re.search(r"[A-Z] ?\.\.\.|►", found[1]):
                continue
            needs = set(re.findall(r"--device[ =](cuda|opencl)", found[1]))
            needs |= {"ptxas"} if re.search(r"cubin|fatbin|devk report", found[1]) else set()
            if needs <= set(self.devices):
                printed = self.shell(found[1])
                if language == "console":
                    self.assertEqual(shape(printed, found[1]), shape(found[2], found[1]))

    def test_examples(self):
        for page in PAGES:
            for language, text in BLOCK.findall(page.read_text()):
                with self.subTest(page=page.name, start=text[:50]):
                    if language == "c" and "int main(" in text:
                        self.run_program(text)
                    elif language in ("c", "llvm"):
                        self.save_kernels(language, text)
                    elif language == "json":
                        json.loads(text)
                    else:
                        self.run_commands(language, text)

    def test_links(self):
        for page in PAGES:
            prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text()))
            for target in re.findall(r"\]\((?!\w+:)([^)#]+)", prose):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())


def shape(output, command):
    """Resources and times depend on the tools and the machine."""
    return (
        re.sub(r"[\d.]+", "0", output) if re.search("report|--bench", command) else output
    ).split()


if __name__ == "__main__":
    unittest.main()
