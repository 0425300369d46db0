"""CPack's packages, and devk as a subproject. These take minutes."""

import os
import shutil
import unittest

from common import ROOT
from project import BUILD, ProjectTest

FETCH = """include(FetchContent)
FetchContent_Declare(devk GIT_REPOSITORY "%s" GIT_TAG main)
FetchContent_MakeAvailable(devk)"""
ADD = "add_subdirectory(${CMAKE_BINARY_DIR}/_deps/devk-src ${CMAKE_BINARY_DIR}/_deps/devk-build)"


class PackagesTest(ProjectTest):
    def test_the_deb_and_the_tarball_hold_a_working_compiler(self):
        quick = "-D", "CPACK_COMPRESSION_LEVEL=1"
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", *quick, "-B", self.folder)
        (deb,), (tarball,) = self.folder.glob("*.deb"), self.folder.glob("*.tar.gz")
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        for package in "libclang1-22", "libclang-common", "libclang-rt", "jansson", "mimalloc":
            self.assertIn(package, depends)
        self.assertNotIn("libllvm", depends)
        self.call("dpkg-deb", "--extract", deb, "deb")
        self.call("tar", "-xf", tarball)
        sample = self.copy_sample("sample")
        for prefix in self.folder / "deb/usr", str(tarball).removesuffix(".tar.gz"):
            self.expect_self_contained(prefix)
            self.call("make", "-B", cwd=sample, PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")
            self.expect_fall(sample / "particles")

    def make_repository(self):
        unwanted = shutil.ignore_patterns(".git", "build", "build-*", "tests", "shared")
        shutil.copytree(ROOT, self.folder / "devk", ignore=unwanted)
        git = "git", "-C", "devk", "-c", "user.name=test", "-c", "user.email="
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", "--message=Sources")
        return (self.folder / "devk").as_uri()

    def test_fetch_content_and_add_subdirectory(self):
        """The second uses what the first has built. The compiler is GCC, as in most projects."""
        lists = self.copy_sample("a sample") / "CMakeLists.txt"
        original = lists.read_text()
        for way in FETCH % self.make_repository(), ADD:
            lists.write_text(original.replace("find_package(devk REQUIRED)", way))
            self.call("cmake", "-S", "a sample", "-B", "the build", "-GNinja", CC="gcc", CXX="g++")
            self.call("cmake", "--build", "the build", "-j", os.cpu_count())
            self.expect_fall("the build/particles")
            os.unlink(self.folder / "the build/particles")


if __name__ == "__main__":
    unittest.main()
