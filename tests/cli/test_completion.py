"""Completion, through each shell's script."""

import re
import subprocess
import unittest
from pathlib import Path

from common import DEVK, ROOT, CommandTest

SCRIPTS = ROOT / "driver/cli/completion"
# Each prints the choices for the line in $LINE. Zsh's own functions work only at a prompt.
SHELLS = {
    "bash": f"""source '{SCRIPTS}/devk.bash'; COMP_LINE=$LINE COMP_POINT=${{#LINE}}
        _devk devk "${{LINE##*[ =]}}"; echo "${{COMPREPLY[@]}}" """,
    "zsh": f"""compadd() {{ shift ${{@[(i)--]}}; print -r -- $@; }}; _files() {{ :; }}
        words=("${{(@s: :)LINE}}"); CURRENT=$#words; source '{SCRIPTS}/_devk'""",
    "fish": f"source '{SCRIPTS}/devk.fish'; complete -C $LINE",
}


class Completion(CommandTest):
    def choices(self, shell, line):
        env = self.env | {"PATH": f"{Path(DEVK).parent}:{self.env['PATH']}", "LINE": line}
        env |= {"HOME": self.env["DEVK_CACHE_DIR"]}
        command = shell, "-c", SHELLS[shell]
        printed = subprocess.check_output(command, cwd=self.folder, env=env, text=True)
        return sorted(re.sub(r"^-.*=(?=.)", "", word) for word in printed.split())

    def test_commands_options_and_values(self):
        for shell in SHELLS:
            for line, expected in [
                ("devk doc", "doctor"),
                ("devk cache ", "clear stats"),
                ("devk k.c --targ", "--target"),
                ("devk k.c --target ", "amdgpu cpu nvptx spirv"),
                ("devk k.c --arch sm_80,gfx94", "sm_80,gfx942"),
                ("devk k.c --emit=fat", "fatbin"),
                ("devk k.c -ffp-contract=o", "off on"),
                ("devk run k.c k --device op", "opencl"),
                ("devk list k.c --js", "--json"),
            ]:
                self.assertEqual(self.choices(shell, line), expected.split(), (shell, line))

    def test_the_first_word_may_be_a_file(self):
        self.write("reduce.c", "")
        self.assertEqual(self.choices("bash", "devk re"), ["reduce.c", "report"])

    def test_every_option_in_the_help_is_offered(self):
        listed = re.findall(r"^  (-[-\w]+)", self.devk("--help").stdout, re.M)
        offered = tuple(self.devk("complete", "run", "-").stdout.replace("=", "").split())
        self.assertGreater(len(listed), 40)
        self.assertEqual([name for name in listed if not name.startswith(offered)], [])


if __name__ == "__main__":
    unittest.main()
